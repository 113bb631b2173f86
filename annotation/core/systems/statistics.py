"""Accuracies and their differences. Items of one word are not independent, so words are the units.

Everything is seeded: the same answers give the same figures.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from annotation.core.agreement.bootstrap import SEED, bootstrap
from annotation.core.agreement.coefficients import Array
from annotation.core.releases.accuracy import accuracy_of
from annotation.core.systems.items import ScoredItem
from huwic_base.words import word_key

PERMUTATIONS = 99_999
_TOLERANCE = 1e-9


def word_numbers(items: Sequence[ScoredItem]) -> Array:
    """Each item's word, as a number."""
    numbers: dict[tuple[str, str], int] = {}
    words = ((word_key(item.lemma), item.pos) for item in items)
    return np.array([numbers.setdefault(word, len(numbers)) for word in words], int)


def accuracy_over_words(
    credit: Array, words: Array, weights: Array | None = None
) -> dict[str, Any]:
    """The mean credit, with a 95% interval from resampling whole words.

    The interval is widened to hold Wilson's, since resampling alone would claim certainty where
    there is one word, or where all words come out alike.

    >>> accuracy_over_words(np.ones(5), np.arange(5))
    {'items': 5, 'accuracy': 1.0, 'interval': [0.5655, 1.0], 'words': 5}
    """
    if not len(credit):
        return accuracy_of(0, 0) | {"words": 0}
    mean, (low, high) = mean_over_words(credit, words, weights)
    least_low, least_high = accuracy_of(mean * len(credit), len(credit))["interval"]
    return {
        "items": len(credit),
        "accuracy": mean,
        "interval": [min(low, least_low), max(high, least_high)],
        "words": len(np.unique(words)),
    }


def mean_over_words(
    values: Array, words: Array, weights: Array | None = None
) -> tuple[float, list[float]]:
    """The weighted mean of the items' values, and its percentile interval over resampled words."""
    weights = np.ones(len(values)) if weights is None else weights
    # A pattern is what an item adds to the sum of values (real) and to that of weights (imaginary).
    distinct, patterns = np.unique(values * weights + 1j * weights, return_inverse=True)
    figures = bootstrap(
        lambda times: (distinct.real @ times / (distinct.imag @ times))[None],
        patterns=patterns,
        size=len(distinct),
        lemmas=words,
        items=words,
    )
    return figures.values[0].item(), figures.bounds[0].round(4).tolist()


def sign_flip_p(differences: Array, words: Array) -> float:
    """The two-sided p of a paired permutation test in which a word's items change sides together.

    If neither of two systems is better, a word's summed difference is as likely to have one sign as
    the other. Three words that all favour one system are thus no evidence, however many items:

    >>> round(sign_flip_p(np.ones(300), np.arange(300) % 3), 2)
    0.25
    """
    sums = np.bincount(words, differences)
    random, totals = np.random.default_rng(SEED), np.zeros(PERMUTATIONS)
    # Of the words with equal sums, it only matters how many keep their sign.
    for size, count in zip(*np.unique(np.abs(sums), return_counts=True), strict=True):
        totals += size * (2 * random.binomial(count, 0.5, PERMUTATIONS) - count)
    as_extreme = np.count_nonzero(np.abs(totals) >= abs(sums.sum()) - _TOLERANCE)
    return (int(as_extreme) + 1) / (PERMUTATIONS + 1)
