"""Seeded percentile intervals, drawn over counts of answer patterns and never over rows.

Items of one word share senses and collocates, so they are not independent: whole words are
resampled. Too few words give no usable interval, and then items are resampled instead.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from annotation.core.agreement.coefficients import Array
from annotation.core.agreement.estimates import CONFIDENCE, Estimate

RESAMPLES = 1000
SEED = 0
MIN_LEMMAS = 10

_CELLS_AT_ONCE = 500_000
_MULTINOMIAL_COST = 8  # of one category, in draws of a single integer

Statistic = Callable[[Array], Array]
"""From patterns × samples, how often each occurs, to figures × samples."""


class BootstrapFigures(NamedTuple):
    """The value of each figure, and a row with the two ends of its interval."""

    values: Array
    bounds: Array

    def estimate(self, row: int, items: int, reason: str = "") -> Estimate:
        """The figure of that row, resting on so many items. `reason` is kept if it is undefined."""
        value, (low, high) = self.values[row].item(), self.bounds[row].tolist()
        if np.isnan(value):
            return Estimate(None, items, reason=reason)
        return Estimate(value, items, None if items < 2 or np.isnan(low) else (low, high))


def count_table(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """How often each row and column occur together."""
    return csr_array((np.ones(len(rows), np.int64), (rows, columns)), shape=shape)


def distinct_rows(table: csr_array) -> tuple[csr_array, Array]:
    """The table's distinct rows, and for each of its rows the number of the one that equals it.

    Their order does not depend on the table's. Hashing them is far quicker than sorting.
    """
    multipliers = np.random.default_rng(SEED).integers(2**63, size=table.shape[1])
    _, first, numbers = np.unique(table @ multipliers, return_index=True, return_inverse=True)
    return table[first], numbers


def resamples_lemmas(lemmas: Array) -> bool:
    """Whether observations with these lemma numbers have enough lemmas to resample them."""
    return int(np.count_nonzero(np.bincount(lemmas))) >= MIN_LEMMAS


def bootstrap(
    statistic: Statistic, *, patterns: Array, size: int, lemmas: Array, items: Array
) -> BootstrapFigures:
    """A statistic's figures with their intervals, from one or more observations.

    The arrays number each observation's pattern, lemma and item. `size` is the number of possible
    patterns. A unit is what is resampled, a lemma or an item, and its profile counts its patterns.
    """
    units = lemmas if resamples_lemmas(lemmas) else items
    present, units = np.unique(units, return_inverse=True)
    profiles, profile_of_unit = distinct_rows(count_table(units, patterns, (len(present), size)))
    tally = profiles.T.tocsr().astype(float)
    weights = np.bincount(profile_of_unit)
    samples = [statistic(tally @ drawn) for drawn in _draw(weights, size)]
    return BootstrapFigures(
        statistic(tally @ weights[:, None])[:, 0], _percentiles(np.hstack(samples))
    )


def _draw(weights: Array, patterns: int) -> Iterator[Array]:
    """How often each profile is drawn, as profiles × samples, in batches of bounded size."""
    random = np.random.default_rng(SEED)
    units, profiles = int(weights.sum()), len(weights)
    batch = max(1, _CELLS_AT_ONCE // max(profiles, patterns))
    profile_of_unit = np.repeat(np.arange(profiles), weights)
    for done in range(0, RESAMPLES, batch):
        samples = min(batch, RESAMPLES - done)
        if profiles * _MULTINOMIAL_COST < units:
            yield random.multinomial(units, weights / units, samples).T
        else:
            drawn = profile_of_unit[random.integers(units, size=(samples, units))]
            drawn += np.arange(samples)[:, None] * profiles
            yield np.bincount(drawn.ravel(), minlength=samples * profiles).reshape(samples, -1).T


def _percentiles(samples: Array) -> Array:
    """Of the samples in which a figure is defined, provided that is at least half of them."""
    defined = np.isfinite(samples).sum(axis=1, keepdims=True)
    tails = np.array([1 - CONFIDENCE, 1 + CONFIDENCE]) / 2
    places = np.rint((defined - 1) * tails).astype(int)
    bounds = np.take_along_axis(np.sort(samples, axis=1), places, axis=1)  # NaN sorts last
    return np.where(defined >= RESAMPLES / 2, bounds, np.nan)
