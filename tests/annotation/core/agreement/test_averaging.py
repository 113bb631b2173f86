import random
from statistics import fmean

import pytest

from annotation.core.agreement.judgments import Judgment, Judgments
from annotation.core.agreement.measures import Agreement
from huwic_base.errors import TooLarge


def judgments_of(words):
    """For each lemma, the two labels of each of its items."""
    return Judgments.of(
        Judgment(f"{lemma} {number}", annotator, label, lemma)
        for lemma, items in words.items()
        for number, labels in enumerate(items)
        for annotator, label in zip(("anna", "bela"), labels, strict=True)
    )


@pytest.mark.parametrize("size", [3, 12])
def test_coefficients_are_the_means_of_each_words_own(size):
    chance = random.Random(size)
    words = {
        f"w{word}": [chance.choice(["11", "22", "33", "12", "31"]) for _item in range(10 + word)]
        for word in range(size)
    }
    alone = [Agreement(judgments_of({lemma: items})) for lemma, items in words.items()]
    together = Agreement(judgments_of({**words, "plain": ["11"] * 5}).as_senses())
    for figure in (lambda each: each.overall.alpha, lambda each: each.pairwise.kappa):
        mean = figure(together)
        assert mean.value == pytest.approx(fmean(figure(each).value for each in alone))
        assert mean.interval[0] < mean.value < mean.interval[1]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ({"ház": ["ab", "au"], "jár": ["cu"]}, True),
        ({"ház": ["ab", "cd"], "jár": ["ae"]}, True),
        ({"ház": ["ab"], "jár": ["bc"]}, False),
        ({"ház": ["12"], "jár": ["34"]}, False),
        ({"ház": ["tt"], "jár": ["ff"]}, False),
        ({"": ["ab"]}, False),
    ],
)
def test_a_table_of_senses_is_told_from_one_of_pairs(words, expected):
    assert judgments_of(words).looks_sense_tagged is expected


def test_abstentions_are_no_senses():
    judgments = judgments_of({"ház": [("a", "bad"), ("b", "undecided")]}).as_senses()
    assert (judgments.scale, Agreement(judgments).abstentions) == (("a", "b"), 2)


def test_thousands_of_senses_are_averaged_but_not_pooled():
    words = {f"w{n}": [(f"{n}.{sense}",) * 2 for sense in range(100)] for n in range(80)}
    assert Agreement(judgments_of(words).as_senses()).overall.alpha.value == 1
    with pytest.raises(TooLarge, match="too many labels"):
        Agreement(judgments_of(words)).as_json()
