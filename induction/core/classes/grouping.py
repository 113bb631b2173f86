"""Sorting nouns into semantic classes."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from induction.core.candidates import MIN_NOUNS
from induction.core.classes.algebra import Indices
from induction.core.classes.space import Space
from induction.core.runs.parameters import Parameters

DISPLAY_LIKENESS = 0.0
"""The least likeness within a group of nouns on a page, where fewer, looser groups read better."""
MIN_PMI = 1.0
MAX_NOUNS_GROUPED = 300
MAX_CLASS_NOUNS = 8


def grouped(space: Space, columns: Indices, min_likeness: float) -> list[Indices]:
    """Places in `columns`, by complete linkage. The largest class comes first."""
    likeness = space.likeness(columns)
    if likeness.min(initial=1) >= min_likeness or len(columns) == 1:
        return [np.arange(len(columns))] if len(columns) else []
    distances = squareform((1 - likeness).clip(min=0), checks=False)
    labels = fcluster(linkage(distances, "complete"), 1 - min_likeness, "distance")
    classes = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    return sorted(classes, key=lambda places: (-len(places), places[0]))


def noun_classes(
    space: Space, row: int, usable: NDArray[np.bool_], parameters: Parameters
) -> list[Indices]:
    """The classes of the nouns that an adjective attracts, each with its most telling nouns."""
    columns, strength = _attracted(space, row, usable, parameters.min_pair_freq)
    classes = []
    for places in grouped(space, columns, parameters.min_likeness):
        if len(places) >= MIN_NOUNS:
            merit = space.likeness(columns[places]).mean(axis=0) * np.sqrt(strength[places])
            classes.append(columns[places[np.argsort(-merit, kind="stable")[:MAX_CLASS_NOUNS]]])
    return classes


def _attracted(
    space: Space, row: int, usable: NDArray[np.bool_], min_pair_freq: int
) -> tuple[Indices, NDArray[np.float64]]:
    cells = slice(*space.association.indptr[row : row + 2])
    columns, pmi = space.association.indices[cells], space.association.data[cells]
    seen = slice(*space.pairs.indptr[row : row + 2])
    freq = space.pairs.data[seen][np.searchsorted(space.pairs.indices[seen], columns)]
    strength = pmi * np.sqrt(freq)
    places = np.flatnonzero((pmi >= MIN_PMI) & (freq >= min_pair_freq) & usable[columns])
    places = places[np.argsort(-strength[places], kind="stable")[:MAX_NOUNS_GROUPED]]
    return columns[places], strength[places]
