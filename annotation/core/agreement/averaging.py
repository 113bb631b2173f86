"""Coefficients for each word and then their mean, where every word has labels of its own.

Nobody can give one word a sense of another, so pooled senses would understate chance.
"""

from collections.abc import Callable

import numpy as np

from annotation.core.agreement.bootstrap import BootstrapFigures, bootstrap, resamples_lemmas
from annotation.core.agreement.coefficients import Array, ratio


def mean_over_lemmas(
    statistic: Callable[[Array, Array], Array], *, patterns: Array, lemmas: Array, items: Array
) -> BootstrapFigures:
    """The mean of a statistic over the words, with intervals.

    `statistic` takes the numbers of one word's patterns, and how often each occurs. The arrays
    number each observation's pattern, word and item, and no two words share a pattern. A word
    weighs as often as a sample has drawn it, and nothing where its figure is undefined.
    """
    lemmas = np.unique(lemmas, return_inverse=True)[1]
    sizes = np.bincount(lemmas)
    own = np.split(patterns[np.argsort(lemmas, kind="stable")], sizes.cumsum()[:-1])
    words = [np.unique(each, return_counts=True) for each in own]

    if resamples_lemmas(lemmas):  # Words are drawn whole, so each one's figures are computed once.
        figures = np.hstack([statistic(rows, times[:, None] * 1.0) for rows, times in words])
        values, defined, each = np.nan_to_num(figures), np.isfinite(figures), np.arange(len(words))
        return bootstrap(
            lambda drawn: ratio(values @ drawn, defined @ drawn),
            patterns=each,
            size=len(words),
            lemmas=each,
            items=each,
        )

    def mean(times: Array) -> Array:
        total = weights = np.zeros(1)
        for (rows, _times), size in zip(words, sizes, strict=True):
            figures = statistic(rows, times[rows])
            weight = np.isfinite(figures) * times[rows].sum(axis=0) / size
            total, weights = total + np.nan_to_num(figures) * weight, weights + weight
        return ratio(total, weights)

    return bootstrap(mean, patterns=patterns, size=patterns.max() + 1, lemmas=lemmas, items=items)
