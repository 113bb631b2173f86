"""Finding for each class of nouns the near-synonyms that fit it and not the other classes."""

from collections.abc import Sequence, Set

import numpy as np
from scipy.sparse import csr_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.classes.algebra import Indices, Matrix, cosines, nearest
from induction.core.classes.space import WordSpace, class_means

PER_SENSE = 3
NOUN_NEIGHBOURS = 30

_NEARNESS_POWER = 4
_SHARE_OF_BEST = 0.5
_BLOCK = 64


class NearSynonymFinder:
    """Chooses near-synonyms by their fit: the mean PMI with a noun and the nouns like it.

    So a near-synonym need not have been seen with any of a class's nouns themselves.
    """

    def __init__(
        self, space: WordSpace, opposites: Set[tuple[int, int]], progress: Progress
    ) -> None:
        progress.stage(_("Finding each noun's neighbours"), len(space.fine))
        self._space, self._opposites = space, opposites
        self._fit = _smoothed(space.association[space.synonym_pool], space.fine, progress)

    def of_senses(self, row: int, near: Indices, senses: Sequence[Indices]) -> list[Indices]:
        """For each of two or more sets of nouns, its near-synonyms among `near`, the best first.

        Each goes only to the sense that it fits best, so a sense may get none.
        """
        space = self._space
        near = near[[(row, other) not in self._opposites for other in near.tolist()]]
        places = np.searchsorted(space.synonym_pool, near)
        nearness = (space.adjective_vectors[near] @ space.adjective_vectors[row]).clip(min=0)
        fit = class_means(self._fit[np.concatenate(senses)[:, None], places], senses)
        runner_up = np.sort(fit, axis=0)[-2]
        merits = np.sqrt((fit - runner_up).clip(min=0)) * nearness**_NEARNESS_POWER
        good = merits > _SHARE_OF_BEST * merits.max(axis=1, initial=0, keepdims=True)
        bests = np.argsort(-merits, kind="stable")[:, :PER_SENSE]
        return [near[best[own[best]]] for best, own in zip(bests, good, strict=True)]


def _smoothed(association: csr_array, nouns: Matrix, progress: Progress) -> Matrix:
    """Nouns by adjectives: the mean over each noun's neighbours, weighted by their cosine."""
    size = len(nouns)
    near = nearest(nouns, nouns, NOUN_NEIGHBOURS, progress)
    weights = cosines(nouns, near).clip(min=1e-6)
    weights /= weights.sum(axis=1, keepdims=True)
    starts = np.arange(size + 1) * near.shape[1]
    mean = csr_array((weights.ravel(), near.ravel(), starts), shape=(size, size))
    fit = np.empty(association.shape[::-1], dtype=np.float32)
    for start in range(0, fit.shape[1], _BLOCK):
        block = slice(start, start + _BLOCK)
        fit[:, block] = mean @ association[block].T.toarray(order="C")
        progress.advance(0)
    return fit
