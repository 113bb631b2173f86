import pytest

from annotation.core.campaigns.resolution import resolve
from annotation.core.formats.labels import DUREL_VOTES


@pytest.mark.parametrize(
    ("answers", "tie_break", "outcome"),
    [
        ([], "", ("open", "")),
        (["same", ""], "", ("open", "")),
        (["bad", ""], "", ("open", "")),
        (["same"], "different", ("single", "same")),
        (["same", "same"], "different", ("unanimous", "same")),
        (["1", "2"], "", ("unanimous", "different")),
        (["2", "3"], "", ("disputed", "")),
        (["same", "same", "different"], "", ("disputed", "")),
        (["same", "different"], "different", ("tie_break", "different")),
        (["undecided"], "same", ("disputed", "")),
        (["bad", "bad"], "same", ("disputed", "")),
    ],
)
def test_outcome(answers, tie_break, outcome):
    votes = [DUREL_VOTES.get(answer, answer) for answer in answers]
    assert resolve(votes, tie_break=tie_break) == outcome
