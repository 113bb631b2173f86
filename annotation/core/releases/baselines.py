"""Shortcuts: classifiers that need no knowledge of meaning, and how far they get."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotation.core.agreement.coefficients import Array
from annotation.core.releases.accuracy import BAND, COMBINED, FOLDS, MAJORITY, accuracy_of

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class MeasuredItems:
    """Items as shortcuts see them. Each array has an entry for each item."""

    is_same: Flags
    words: Array
    in_train: Flags
    measures: Mapping[str, Array]
    """By shortcut. NaN where an item's value is not known."""


class Shortcuts:
    """The shortcuts, fitted on the chosen items of the train split.

    Unless there are chosen items both in and outside it, they are cross-validated by word.
    """

    def __init__(self, items: MeasuredItems, chosen: Flags | None = None) -> None:
        chosen = np.ones(len(items.is_same), bool) if chosen is None else chosen
        self._items = items
        self.is_cross_validated = len(np.unique(items.in_train[chosen])) < 2
        self.scored = chosen if self.is_cross_validated else chosen & ~items.in_train
        self.margins = {
            name: np.full(len(chosen), np.nan) for name in (MAJORITY, *items.measures, COMBINED)
        }
        """For every item: above 0 if the baseline gets it right, and NaN if it has no answer."""
        for fitting, asked in self._folds(chosen):
            for name, leaning in _leanings(items, fitting):
                self.margins[name][asked] = np.where(items.is_same, leaning, -leaning)[asked]

    def accuracy(self, name: str, part: Flags) -> dict[str, Any]:
        """One baseline's accuracy on those items of the part that it covers."""
        margins = self.margins[name][part]
        return accuracy_of(int((margins > 0).sum()), int((~np.isnan(margins)).sum()))

    def accuracies(self, **parts: Flags) -> dict[str, dict[str, Any]]:
        """Each baseline's accuracy on `all` the scored items, and on those of each part."""
        parts = {"all": self.scored} | {key: part & self.scored for key, part in parts.items()}
        return {
            name: {key: self.accuracy(name, part) for key, part in parts.items()}
            for name in self.margins
        }

    def _folds(self, chosen: Flags) -> Iterator[tuple[Flags, Flags]]:
        """The items to fit on, and those to answer then."""
        if not self.is_cross_validated:
            yield chosen & self._items.in_train, np.ones(len(chosen), bool)
            return
        folds = self._items.words % FOLDS
        for fold in np.unique(folds):
            yield chosen & (folds != fold), folds == fold


def hard_subset(similarities: Array, is_same: Flags, splits: Array) -> Flags:
    """Which items to keep so that each split's bands of similarity have both labels evenly."""
    strata: dict[tuple[str, int], tuple[list[int], list[int]]] = {}
    for place in np.flatnonzero(~np.isnan(similarities)).tolist():
        stratum = strata.setdefault((splits[place], int(similarities[place] // BAND)), ([], []))
        stratum[int(is_same[place])].append(place)
    chosen = np.zeros(len(is_same), bool)
    for different, same in strata.values():
        chosen[different[: len(same)] + same[: len(different)]] = True
    return chosen


def _leanings(items: MeasuredItems, fitting: Flags) -> Iterator[tuple[str, Array]]:
    """Each baseline that can be fitted, with a number for every item: above 0 for `same`."""
    columns = []
    for name, values in {MAJORITY: np.zeros(len(fitting)), **items.measures}.items():
        if (known := fitting & ~np.isnan(values)).any():
            yield name, _by_threshold(values[known], items.is_same[known], values)
            if np.ptp(values[known]):
                columns.append(values)
    if columns and len(np.unique(items.is_same[fitting])) == 2:
        yield COMBINED, _by_regression(np.column_stack(columns), items.is_same, fitting)


def _by_threshold(values: Array, is_same: Flags, asked: Array) -> Array:
    steps, places = np.unique(values, return_inverse=True)
    votes = np.bincount(places, np.where(is_same, 1, -1))
    gains = votes.sum() - 2 * (np.cumsum(votes) - votes)  # how well "same from this value up" does
    best = np.abs(gains).argmax()
    cut = (steps[best - 1] + steps[best]) / 2 if best else -np.inf
    return np.where(np.isnan(asked), np.nan, np.where((asked >= cut) == (gains[best] > 0), 1, -1))


def _by_regression(table: Array, is_same: Flags, fitting: Flags) -> Array:
    from sklearn.linear_model import LogisticRegression

    mean, spread = np.nanmean(table[fitting], axis=0), np.nanstd(table[fitting], axis=0)
    table = np.nan_to_num((table - mean) / spread)
    # newton-cholesky prints a warning where the cues say nothing at all.
    model = LogisticRegression(solver="newton-cg", tol=1e-7).fit(table[fitting], is_same[fitting])
    # Rounded, so that no choice hangs on a machine's last digits. A tie counts as `different`.
    odds = model.decision_function(table).round(6)
    return np.where(odds, odds, -1e-7)
