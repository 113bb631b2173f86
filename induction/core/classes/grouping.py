"""Cutting a table of likenesses into classes."""

from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from induction.core.classes.algebra import Indices, Matrix


def grouped(likeness: Matrix, min_likeness: float) -> list[Indices]:
    """Classes in which every two are alike enough, by complete linkage.

    Each is its places in the square matrix, in order. The largest class comes first.
    """
    if likeness.min(initial=1) >= min_likeness or len(likeness) == 1:
        return [np.arange(len(likeness))] if len(likeness) else []
    tree = tree_of(1 - likeness, "complete")
    return groups_after(tree, int(np.count_nonzero(tree[:, 2] <= 1 - min_likeness)))


def tree_of(distances: Matrix, method: str) -> NDArray[np.float64]:
    """SciPy's linkage of a square matrix: a row for each merge, the nearest first."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    return np.asarray(linkage(squareform(distances.clip(min=0), checks=False), method))


def groups_after(tree: NDArray[np.float64], merges: int) -> list[Indices]:
    """The groups of leaves after the tree's first merges, the largest first.

    SciPy's `fcluster` would take longer than the linkage.
    """
    leaves = len(tree) + 1
    top = list(range(leaves + merges))
    for parent, (left, right) in reversed(list(enumerate(tree[:merges, :2].tolist(), leaves))):
        top[int(left)] = top[int(right)] = top[parent]
    sizes = Counter(top[:leaves]).most_common()
    number_of = {root: number for number, (root, _size) in enumerate(sizes)}
    in_order = np.argsort([number_of[root] for root in top[:leaves]], kind="stable")
    ends = np.cumsum([0, *(size for _root, size in sizes)]).tolist()
    return [in_order[start:end] for start, end in pairwise(ends)]
