"""Sorting nouns into semantic classes."""

from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.candidates import MIN_NOUNS
from induction.core.classes.settings import ClassSettings
from induction.core.classes.space import WordSpace

DISPLAY_LIKENESS = 0.0
"""The least likeness within a group of nouns on a page, where fewer, looser groups read better."""
MIN_PMI = 1.0
MAX_NOUNS_GROUPED = 300
MAX_CLASS_NOUNS = 8


def grouped(likeness: Matrix, min_likeness: float) -> list[Indices]:
    """Clusters a square matrix of likenesses. Gives each class's positions, the largest first."""
    numbers = _class_numbers(likeness, min_likeness)
    return _classes(np.argsort(numbers, kind="stable"), np.bincount(numbers))


def noun_classes(
    space: WordSpace, row: int, usable: NDArray[np.bool_], settings: ClassSettings
) -> list[Indices]:
    """The classes of the usable nouns of the adjective in `row`, as columns, best nouns first."""
    columns, strength = _associated_nouns(space, row, usable, settings.min_pair_freq)
    likeness = space.likeness(columns)
    numbers = _class_numbers(likeness, settings.min_likeness)
    merit = np.vecdot(likeness, numbers[:, None] == numbers) * np.sqrt(strength)
    sizes = np.bincount(numbers)
    classes = _classes(columns[np.lexsort((-merit, numbers))], sizes[sizes >= MIN_NOUNS])
    return [nouns[:MAX_CLASS_NOUNS] for nouns in classes]


def _class_numbers(likeness: Matrix, min_likeness: float) -> Indices:
    """Each noun's class, by complete linkage. Numbered by falling size, then by first noun."""
    if likeness.min(initial=1) >= min_likeness or len(likeness) == 1:
        return np.zeros(len(likeness), dtype=np.intp)
    distances = squareform((1 - likeness).clip(min=0), checks=False)
    labels = _cut(linkage(distances, "complete"), 1 - min_likeness)
    number_of = {label: at for at, (label, _size) in enumerate(Counter(labels).most_common())}
    return np.array([number_of[label] for label in labels])


def _cut(tree: NDArray[np.float64], height: float) -> list[int]:
    """Each leaf's highest ancestor up to the height. `fcluster` is slower than the linkage."""
    leaves = len(tree) + 1
    merges = tree[tree[:, 2] <= height, :2].astype(int).tolist()
    top = list(range(leaves + len(merges)))
    for parent, (left, right) in reversed(list(enumerate(merges, start=leaves))):
        top[left] = top[right] = top[parent]
    return top[:leaves]


def _classes(in_order: Indices, sizes: Indices) -> list[Indices]:
    return [in_order[start:end] for start, end in pairwise([0, *sizes.cumsum().tolist()])]


def _associated_nouns(
    space: WordSpace, row: int, usable: NDArray[np.bool_], min_pair_freq: int
) -> tuple[Indices, NDArray[np.float64]]:
    cells = slice(*space.association.indptr[row : row + 2])
    columns, pmi = space.association.indices[cells], space.association.data[cells]
    seen = slice(*space.pairs.indptr[row : row + 2])
    freq = space.pairs.data[seen][np.searchsorted(space.pairs.indices[seen], columns)]
    strength = pmi * np.sqrt(freq)
    places = np.flatnonzero((pmi >= MIN_PMI) & (freq >= min_pair_freq) & usable[columns])
    places = places[np.argsort(-strength[places], kind="stable")[:MAX_NOUNS_GROUPED]]
    return columns[places], strength[places]
