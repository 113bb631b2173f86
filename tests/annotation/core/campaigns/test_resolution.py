import pytest

from annotation.core.campaigns.resolution import resolve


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
    assert resolve(answers, tie_break=tie_break) == outcome
