"""The baselines' results, and the groups of words in the paper's Figures 2 and 3."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from huwic_base.i18n import gettext as _

HEADLINE = {"mfs": "mfs", "naive_bayes": "naive_bayes_both", "tree": "tree_both", "best": "best"}
"""The paper's two classifiers are quoted with both kinds of feature."""

MIN_USAGES = 2
"""Of a word, for one to be left out."""

_LOWEST_TENTH = 4


class WordScore(Struct, frozen=True):
    word: str
    usages: int
    frequent_senses: int
    entropy: float
    has_tags: bool
    right: dict[str, int]
    """How many usages each model got right."""

    @property
    def accuracy(self) -> dict[str, float]:
        return {model: self.right[model] / self.usages for model in model_names()}


class Group(NamedTuple):
    name: str
    words: int
    entropy: float
    accuracy: dict[str, float]
    """The mean over its words."""


def model_names() -> dict[str, str]:
    return {
        "mfs": _("Most frequent sense"),
        "naive_bayes_local": _("Naive Bayes, local"),
        "naive_bayes_paragraph": _("Naive Bayes, paragraph"),
        "naive_bayes_both": _("Naive Bayes, both"),
        "tree_local": _("Tree, local"),
        "tree_paragraph": _("Tree, paragraph"),
        "tree_both": _("Tree, both"),
        "best": _("Ridge regression"),
    }


def summary(scores: Sequence[WordScore]) -> dict[str, Any]:
    """Over the whole corpus each usage weighs the same, as in the paper."""
    usages = sum(score.usages for score in scores)
    models = {name: sum(score.right[name] for score in scores) / usages for name in model_names()}
    notes = []
    if untagged := sum(not score.has_tags for score in scores):
        note = _(
            "The text of {count} of the {total} words has no lemmas or parts of speech, so all "
            "word forms were used as features, in place of the lemmas of content words."
        )
        notes.append(note.format(count=untagged, total=len(scores)))
    return {
        "items": usages,
        "accuracy": {name: models[model] for name, model in HEADLINE.items()},
        "models": models,
        "notes": notes,
        "words": [
            {
                "word": score.word,
                "items": score.usages,
                "frequent_senses": score.frequent_senses,
                "entropy": score.entropy,
                "accuracy": score.accuracy,
            }
            for score in scores
        ],
    }


def by_difficulty(scores: Sequence[WordScore]) -> list[Group]:
    """Figure 2: by the accuracy of the most frequent sense, in tenths."""

    def tenth(score: WordScore) -> int:
        return min(max(10 * score.right["mfs"] // score.usages, _LOWEST_TENTH), 9)

    return _groups(scores, tenth, lambda n: f"{10 * n * (n > _LOWEST_TENTH)}–{10 * n + 10}%")


def by_polysemy(scores: Sequence[WordScore]) -> list[Group]:
    """Figure 3: by the number of senses that have at least 5% of the usages."""
    return _groups(scores, lambda score: score.frequent_senses, str)


def _groups(
    scores: Sequence[WordScore], key: Callable[[WordScore], int], name: Callable[[int], str]
) -> list[Group]:
    grouped = defaultdict(list)
    for score in scores:
        grouped[key(score)].append(score)
    return [
        Group(
            name(number),
            len(members),
            fmean(score.entropy for score in members),
            {model: fmean(score.accuracy[model] for score in members) for model in model_names()},
        )
        for number, members in sorted(grouped.items())
    ]
