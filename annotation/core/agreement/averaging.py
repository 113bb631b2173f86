"""Coefficients for each word and then their mean, where every word has labels of its own.

Nobody can give one word a sense of another, so pooled senses would understate chance.
"""

from collections.abc import Callable

import numpy as np

from annotation.core.agreement.bootstrap import Statistic
from annotation.core.agreement.coefficients import Array, ratio


def mean_over_lemmas(
    statistic: Callable[[Array, Array], Array], *, patterns: Array, lemmas: Array
) -> Statistic:
    """`statistic` takes the numbers of one word's patterns, and how often each occurs.

    `patterns` and `lemmas` number those of each observation. A word weighs as often as a sample
    has drawn it, and nothing where its figure is undefined.
    """
    own = [patterns[lemmas == lemma] for lemma in np.unique(lemmas)]
    words = [(np.unique(each), len(each)) for each in own]

    def mean(times: Array) -> Array:
        total = weights = np.zeros(1)
        for rows, size in words:
            figures = statistic(rows, times[rows])
            weight = np.isfinite(figures) * times[rows].sum(axis=0) / size
            total, weights = total + np.nan_to_num(figures) * weight, weights + weight
        return ratio(total, weights)

    return mean
