"""Naming each class of nouns by the near-synonyms that go with it and not with its rivals."""

from collections.abc import Sequence, Set

import numpy as np
from scipy.sparse import csr_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.classes.algebra import Indices, Matrix, nearest
from induction.core.classes.space import Space, class_means

PER_SENSE = 3
NOUN_NEIGHBOURS = 30

_NEARNESS_POWER = 4
_SHARE_OF_BEST = 0.5
_BLOCK = 500


class Substitutes:
    """An adjective's fit to a noun is its mean PMI with that noun and the nouns like it.

    So a substitute need not have been seen with any of a class's nouns themselves.
    """

    def __init__(self, space: Space, opposites: Set[tuple[int, int]], progress: Progress) -> None:
        progress.stage(_("Finding each noun's neighbours"), len(space.nouns))
        self._space, self._opposites = space, opposites
        self._fit = _smoothed(space.association[space.substitutes], space.fine, progress)

    def of(self, row: int, near: Indices, classes: Sequence[Indices]) -> list[Indices]:
        """For each of two or more classes, those of the neighbours `near` that suit it, best first.

        A neighbour serves only the class that it fits best, so a class may be left with none.
        """
        space = self._space
        near = near[[(row, other) not in self._opposites for other in near.tolist()]]
        cells = np.ix_(np.searchsorted(space.substitutes, near), np.concatenate(classes))
        fit = class_means(self._fit[cells].T, classes)
        runner_up = np.sort(fit, axis=0)[-2]
        nearness = (space.adjective_vectors[near] @ space.adjective_vectors[row]).clip(min=0)
        found = []
        for merit in np.sqrt((fit - runner_up).clip(min=0)) * nearness**_NEARNESS_POWER:
            best = np.argsort(-merit, kind="stable")[:PER_SENSE]
            found.append(near[best[merit[best] > _SHARE_OF_BEST * merit.max(initial=0)]])
        return found


def _smoothed(association: csr_array, nouns: Matrix, progress: Progress) -> Matrix:
    """Each cell becomes the mean over the noun's neighbours, weighted by their cosine."""
    size = len(nouns)
    near = nearest(nouns, nouns, NOUN_NEIGHBOURS, progress)
    weights = np.zeros(near.shape, dtype=np.float32)
    for rank, others in enumerate(near.T):
        weights[:, rank] = np.vecdot(nouns, nouns[others]).clip(min=1e-6)
    weights /= weights.sum(axis=1, keepdims=True)
    starts = np.arange(size + 1) * near.shape[1]
    mean = csr_array((weights.ravel(), near.ravel(), starts), shape=(size, size))
    fit = np.empty(association.shape, dtype=np.float32)
    for start in range(0, len(fit), _BLOCK):
        fit[start : start + _BLOCK] = (mean @ association[start : start + _BLOCK].T.toarray()).T
        progress.advance(0)
    return fit
