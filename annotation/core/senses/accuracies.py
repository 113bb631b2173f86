"""The baselines' results, and the groups of words in the paper's Figures 2 and 3."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from huwic_base.i18n import gettext as _

HEADLINE = {"mfs": "mfs", "naive_bayes": "naive_bayes_both", "tree": "tree_both", "best": "best"}
"""The model behind each headline figure: the classifiers have both kinds of feature."""

MIN_USAGES = 2
"""The fewest tagged usages of a word with which one can be left out."""

_LOWEST_TENTH = 4


class WordScore(Struct, frozen=True):
    """The baselines' results on one word. Evaluations store it, under these keys."""

    word: str
    usages: int
    frequent_senses: int
    entropy: float
    has_tags: bool
    right: dict[str, int]
    """How many usages each model got right."""
    spread: int = 0
    """How many tagged usages were left out because they had been spread over classes."""

    @property
    def accuracy(self) -> dict[str, float]:
        """The share of the usages that each model got right."""
        return {model: self.right[model] / self.usages for model in model_names()}


class WordGroup(NamedTuple):
    """The words behind one group of bars in a figure."""

    name: str
    words: int
    entropy: float
    accuracy: dict[str, float]
    """The mean over its words."""


def model_names() -> dict[str, str]:
    """The translated name of each model, by its key."""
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
    """The words' scores as `huwic baseline --json` prints them.

    Over the whole sample each usage weighs the same, as in the paper.
    """
    usages = sum(score.usages for score in scores)
    models = {name: sum(score.right[name] for score in scores) / usages for name in model_names()}
    notes = []
    if untagged := sum(not score.has_tags for score in scores):
        note = _(
            "The text of {count} of the {total} words has no lemmas or parts of speech, so all "
            "word forms were used as features, in place of the lemmas of content words."
        )
        notes.append(note.format(count=untagged, total=len(scores)))
    if any(score.spread for score in scores):
        notes.append(_("Usages that were spread over classes are left out: they are not random."))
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


def by_difficulty(scores: Sequence[WordScore]) -> list[WordGroup]:
    """The words grouped by the accuracy of the most frequent sense, in tenths (Figure 2)."""

    def tenth(score: WordScore) -> int:
        return min(max(10 * score.right["mfs"] // score.usages, _LOWEST_TENTH), 9)

    def name(tenth: int) -> str:
        return f"{0 if tenth == _LOWEST_TENTH else 10 * tenth}–{10 * tenth + 10}%"

    return _groups(scores, tenth, name)


def by_polysemy(scores: Sequence[WordScore]) -> list[WordGroup]:
    """The words grouped by how many senses have at least 5% of the usages (Figure 3)."""
    return _groups(scores, lambda score: score.frequent_senses, str)


def _groups(
    scores: Sequence[WordScore], key: Callable[[WordScore], int], name: Callable[[int], str]
) -> list[WordGroup]:
    grouped = defaultdict(list)
    for score in scores:
        grouped[key(score)].append(score)
    return [
        WordGroup(
            name(number),
            len(words),
            fmean(score.entropy for score in words),
            {model: fmean(score.accuracy[model] for score in words) for model in model_names()},
        )
        for number, words in sorted(grouped.items())
    ]
