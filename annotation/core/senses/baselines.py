"""The paper's leave-one-out baselines (its section 3.3) and one stronger model, word by word."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotation.core.agreement.coefficients import Array
from annotation.core.senses import leave_one_out
from annotation.core.senses.accuracies import MIN_USAGES, WordScore
from annotation.core.senses.distribution import entropy, frequent_senses
from annotation.core.senses.features import paper_features, rich_features
from annotation.core.senses.sample import SampledUsage, WordWithUsages
from huwic_base.errors import TooLarge
from huwic_base.i18n import gettext as _

MAX_USAGES = 5_000
"""The most usages of one word. Ridge regression holds a table of every two of them."""


class SenseFit(NamedTuple):
    """How well a usage fits its sense, by ridge regression on the other usages."""

    usage: SampledUsage
    margin: float
    """How far its own sense is ahead of the likeliest other one. Below 0, it is behind."""
    likeliest_other: str
    """The id of that other sense."""


def score_word(word: WordWithUsages) -> WordScore:
    """How many of a word's tagged usages each model gets right. It needs `MIN_USAGES` of them.

    Where a key gives a usage several senses, any of them is right. Usages that were spread over
    classes are left out, since they would make the most frequent sense look rarer than it is.
    """
    usages = word.tagged_at_random()
    senses, labels = _numbered(word, usages)
    # Over all usages: where two senses tie, leaving one usage out always puts the other first.
    predictions = {"mfs": np.full_like(labels, np.bincount(labels).argmax())}
    for kind, features in paper_features(usages).items():
        predictions[f"naive_bayes_{kind}"] = leave_one_out.naive_bayes(features, labels)
        predictions[f"tree_{kind}"] = leave_one_out.tree(features, labels)
    predictions["best"] = leave_one_out.ridge_scores(rich_features(usages), labels).argmax(axis=1)

    def right(predicted: Array) -> int:
        return sum(
            senses[label] in each.senses for label, each in zip(predicted, usages, strict=True)
        )

    counts = Counter(labels.tolist()).values()
    return WordScore(
        word.name,
        usages=len(usages),
        frequent_senses=frequent_senses(counts),
        entropy=entropy(counts),
        has_tags=all(usage.lemmas for usage in usages),
        right={model: right(predicted) for model, predicted in predictions.items()},
        spread=len(word.tagged()) - len(usages),
    )


def least_typical_usages(word: WordWithUsages, sense: str) -> list[SenseFit]:
    """The usages of the sense with this id, those first that fit it least.

    If the word has no other sense, those least like the rest come first.
    """
    usages = word.tagged()
    if not MIN_USAGES <= len(usages) <= MAX_USAGES:
        return [SenseFit(each, 0, "") for each in usages if each.sense == sense]
    senses, labels = _numbered(word, usages)
    if sense not in senses:
        return []
    scores, own = leave_one_out.ridge_scores(rich_features(usages), labels), senses.index(sense)
    names = [*senses, ""]
    others = np.column_stack([scores, np.zeros(len(scores))])
    others[:, own] = -np.inf
    margins = scores[:, own] - others.max(axis=1)
    fits = [
        SenseFit(usages[row], margins[row].item(), names[others[row].argmax()])
        for row in np.flatnonzero(labels == own)
    ]
    return sorted(fits, key=lambda fit: fit.margin)


def _numbered(word: WordWithUsages, usages: Sequence[SampledUsage]) -> tuple[list[str], Array]:
    if len(usages) > MAX_USAGES:
        message = _("{word} has more than the {limit:,} tagged usages that the baselines can take.")
        raise TooLarge(message.format(word=word.name, limit=MAX_USAGES))
    senses, labels = np.unique([usage.sense for usage in usages], return_inverse=True)
    return senses.tolist(), labels
