"""Shortcuts that need no knowledge of meaning, and a subset on which the best of them fails."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotation.core.agreement.coefficients import Array
from annotation.core.releases.accuracy import BAND, FOLDS, accuracy_of

Flags = NDArray[np.bool_]
Lookup = Callable[[Iterable[str]], tuple[list[str], NDArray[np.float32]]]


def noun_similarities(pairs: Array, lookup: Lookup | None) -> Array:
    """The cosine of the two nouns in each row, or NaN where `lookup` has no vector for one."""
    cosines = np.full(len(pairs), np.nan)
    if lookup:
        found, matrix = lookup(sorted(set(pairs.flat) - {""}))
        lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
        vectors = dict(zip(found, matrix / np.where(lengths, lengths, 1), strict=True))
        for place, (first, second) in enumerate(pairs):
            if first in vectors and second in vectors:
                cosines[place] = round(float(vectors[first] @ vectors[second]), 5)
    return cosines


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


def word_overlap(first: str, second: str) -> float:
    """The share of two sentences' words that both have (Jaccard's index).

    >>> word_overlap("A szép ház", "a szép kert")
    0.5
    """
    words, others = set(first.lower().split()), set(second.lower().split())
    shared = len(words & others)
    return shared / (len(words) + len(others) - shared)


def baseline_accuracies(
    is_same: Flags, lemmas: Array, measures: Mapping[str, Array], parts: Mapping[str, Flags]
) -> dict[str, dict[str, Any]]:
    """Each baseline's cross-validated accuracy on each of `parts`, which are masks of the items.

    `lemmas` has each item's lemma as a number. Each of `measures` is a baseline that takes the best
    single threshold on its values, and is scored where they are not NaN.
    """
    majority = max(is_same, ~is_same, key=lambda flags: int(flags.sum()))
    everywhere = np.ones(len(is_same), bool)
    results = {
        "majority": (majority, everywhere),
        "adjective": (_is_right(_by_adjective, lemmas, is_same), everywhere),
    }
    for name, values in measures.items():
        known = ~np.isnan(values)
        right = np.zeros(len(is_same), bool)
        right[known] = _is_right(_by_threshold, values[known], is_same[known])
        results[name] = right, known
    return {
        name: {
            part: accuracy_of(int((right & known & inside).sum()), int((known & inside).sum()))
            for part, inside in parts.items()
        }
        for name, (right, known) in results.items()
    }


def _is_right(
    predict: Callable[[Array, Flags, Array], Flags], values: Array, is_same: Flags
) -> Flags:
    # Folds are stratified: one with too many of a label would be predicted from too few of it.
    folds = np.empty(len(values), int)
    folds[np.argsort(is_same, kind="stable")] = np.arange(len(values)) % FOLDS
    right = np.zeros(len(values), bool)
    for fold in range(FOLDS):
        held = folds == fold
        if held.any() and not held.all():
            right[held] = predict(values[~held], is_same[~held], values[held]) == is_same[held]
    return right


def _by_adjective(lemmas: Array, is_same: Flags, asked: Array) -> Flags:
    votes = np.bincount(lemmas, np.where(is_same, 1, -1), minlength=asked.max() + 1)
    return np.asarray(np.where(votes[asked], votes[asked], votes.sum()) > 0)


def _by_threshold(values: Array, is_same: Flags, asked: Array) -> Flags:
    cuts, places = np.unique(values, return_inverse=True)
    votes = np.bincount(places, np.where(is_same, 1, -1))
    gains = votes.sum() - 2 * (np.cumsum(votes) - votes)  # how well "same from this value up" does
    best = np.abs(gains).argmax()
    return np.asarray((asked >= cuts[best]) == (gains[best] > 0))
