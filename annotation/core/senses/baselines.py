"""The paper's leave-one-out baselines (its section 3.3) and one stronger model, word by word."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotation.core.senses import leave_one_out
from annotation.core.senses.accuracies import MIN_USAGES, WordScore
from annotation.core.senses.distribution import entropy, frequent_senses
from annotation.core.senses.features import paper_features, rich_features
from annotation.core.senses.leave_one_out import Array
from annotation.core.senses.sample import Instance, Word
from huwic_base.errors import TooLarge
from huwic_base.i18n import gettext as _

MAX_USAGES = 5_000
"""Of one word. The stronger model holds tables of every two of them."""


class Fit(NamedTuple):
    instance: Instance
    margin: float
    """How far its own sense is ahead of the likeliest other one. Below 0, it is behind."""
    rival: str


def score_word(word: Word) -> WordScore:
    """Of a word with at least `MIN_USAGES` tagged. Any of a key's several answers is right."""
    instances = word.tagged()
    senses, labels = _numbered(word, instances)
    predictions = {"mfs": leave_one_out.most_frequent(labels)}
    for kind, features in paper_features(instances).items():
        predictions[f"naive_bayes_{kind}"] = leave_one_out.naive_bayes(features, labels)
        predictions[f"tree_{kind}"] = leave_one_out.tree(features, labels)
    predictions["best"] = _scores(instances, labels).argmax(axis=1)

    def right(predicted: Array) -> int:
        return sum(
            senses[label] in each.senses for label, each in zip(predicted, instances, strict=True)
        )

    counts = Counter(labels.tolist()).values()
    return WordScore(
        word.item,
        usages=len(instances),
        frequent_senses=frequent_senses(counts),
        entropy=entropy(counts),
        has_tags=all(instance.lemmas for instance in instances),
        right={model: right(predicted) for model, predicted in predictions.items()},
    )


def misfits(word: Word, sense: str) -> list[Fit]:
    """The usages of a sense, those first that the stronger model would least expect to have it.

    If the word has no other sense, those least like the rest come first.
    """
    instances = word.tagged()
    if len(instances) < MIN_USAGES or len(instances) > MAX_USAGES:
        return [Fit(each, 0, "") for each in instances if each.sense == sense]
    senses, labels = _numbered(word, instances)
    if sense not in senses:
        return []
    scores, own = _scores(instances, labels), senses.index(sense)
    rivals = [*senses, ""]
    others = np.column_stack([scores, np.zeros(len(scores))])
    others[:, own] = -np.inf
    margins = scores[:, own] - others.max(axis=1)
    fits = [
        Fit(instances[row], margins[row].item(), rivals[others[row].argmax()])
        for row in np.flatnonzero(labels == own)
    ]
    return sorted(fits, key=lambda fit: fit.margin)


def _numbered(word: Word, instances: Sequence[Instance]) -> tuple[list[str], Array]:
    if len(instances) > MAX_USAGES:
        message = _("{word} has more than the {limit:,} tagged usages that the baselines can take.")
        raise TooLarge(message.format(word=word.item, limit=MAX_USAGES))
    senses, labels = np.unique([instance.sense for instance in instances], return_inverse=True)
    return senses.tolist(), labels


def _scores(instances: Sequence[Instance], labels: Array) -> Array:
    return leave_one_out.ridge_scores(rich_features(instances).values(), labels)
