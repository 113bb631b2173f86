"""The coefficients, as functions of how often each pattern of answers occurs.

A pattern is a row that counts an item's answers by label, two or more in all: (1, 1) is a split
vote. `times` has a row for each pattern and a column for each sample, so that one call serves
a whole bootstrap. A coefficient is NaN in the samples where it is undefined.

>>> patterns, times = np.array([[2, 0], [0, 2], [1, 1]]), np.ones((3, 1))
>>> [round(f(patterns, times).item(), 3) for f in (observed, fleiss_kappa, nominal_alpha)]
[0.667, 0.333, 0.444]
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_ROUNDING = 1e-12


def ratio(part: Array, whole: Array) -> Array:
    """The quotient, or NaN where there is nothing to divide by."""
    return part / np.where(whole > _ROUNDING, whole, np.nan)


def observed(patterns: Array, times: Array) -> Array:
    """The share of an item's pairs of answers that agree, averaged over the items."""
    answers = patterns.sum(axis=1)
    agreeing = ((patterns**2).sum(axis=1) - answers) / (answers * (answers - 1))
    return ratio(agreeing @ times, times.sum(axis=0))


def fleiss_kappa(patterns: Array, times: Array) -> Array:
    """Fleiss' kappa (1971) of each sample. Items weigh alike, however many answers they have."""
    chance = (_label_shares(patterns, times) ** 2).sum(axis=0)
    return ratio(observed(patterns, times) - chance, 1 - chance)


def gwet_ac1(patterns: Array, times: Array) -> Array:
    """Gwet's AC1 (2008) of each sample. Unlike kappa, it does not fall when one label dominates."""
    shares = _label_shares(patterns, times)
    chance = ratio((shares * (1 - shares)).sum(axis=0), np.array(len(shares) - 1))
    return ratio(observed(patterns, times) - chance, 1 - chance)


def nominal_alpha(patterns: Array, times: Array) -> Array:
    """Krippendorff's alpha, where any two labels differ as much as any other two."""
    answers = patterns.sum(axis=1)
    by_label = patterns.T @ times
    total = by_label.sum(axis=0)
    within = ((answers**2 - (patterns**2).sum(axis=1)) / (answers - 1)) @ times
    return 1 - ratio((total - 1) * within, total**2 - (by_label**2).sum(axis=0))


def ordinal_alpha(patterns: Array, times: Array) -> Array:
    """Krippendorff's alpha, where labels differ by the squared distance of their mean ranks."""
    answers = patterns.sum(axis=1, keepdims=True)
    by_label = patterns.T @ times
    total = by_label.sum(axis=0)
    ranks = by_label.cumsum(axis=0) - by_label / 2 - total / 2  # centred on zero
    spread = (answers * (patterns @ ranks**2) - (patterns @ ranks) ** 2) / (answers - 1)
    within = (spread * times).sum(axis=0)
    return 1 - ratio((total - 1) * within, total * (by_label * ranks**2).sum(axis=0))


def cohen_kappa(shared: Array, agreed: Array, matches: Array) -> Array:
    """Cohen's kappa (1960), from the numbers of items that two annotators share and agree on.

    `matches` sums, over the labels, the product of the two annotators' counts.
    """
    return ratio(shared * agreed - matches, shared**2 - matches)


def _label_shares(patterns: Array, times: Array) -> Array:
    return ratio((patterns / patterns.sum(axis=1, keepdims=True)).T @ times, times.sum(axis=0))
