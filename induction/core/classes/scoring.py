"""How sure it is that two sets of nouns call up different meanings of an adjective."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.kinds import IS_THING
from induction.core.classes.space import WordSpace, class_means
from induction.core.classes.syntax import SyntaxCounts
from induction.core.classes.weights import Weights

WEIGHTS = Weights.named("senses")

_USUAL_SHARE = 0.05
_PRIOR_TOKENS = 10
_PRIOR_NOUNS = 5


class Signs(NamedTuple):
    """The features by which two sets of nouns are judged to differ in meaning, not just topic.

    A matrix has a number for each two sets. The rest are the adjective's own.
    """

    nearness: Matrix
    """The mean cosine between the nouns of one set and those of the other."""
    same_kind: Matrix
    """The chance that a noun of each set are of one kind."""
    transfer: Matrix
    """The gap in concreteness between the sets, times how concrete the adjective's nouns are."""
    mixed_neighbours: float
    """How far the adjective's neighbours differ in the concreteness of their nouns."""
    coordination: float
    """Qualities are listed together and have degrees; relations ("political") do neither."""
    inflection: float
    repetition: float
    """The adjective's usages per different noun: set phrases tend to have their own sense."""
    variety: float
    """The entropy of the kinds of the adjective's nouns."""


class Scorer:
    """Gives confidences for the adjectives of one space."""

    def __init__(self, space: WordSpace, syntax_counts: Mapping[str, SyntaxCounts]) -> None:
        self._space = space
        weight = space.association.sum(axis=1).clip(min=1e-9)
        kinds = space.association @ space.collocates.kinds / weight[:, None]
        self._literalness = kinds @ IS_THING
        own = [syntax_counts.get(adjective, SyntaxCounts()) for adjective in space.adjectives]
        tokens = np.array([syntax.tokens for syntax in own])
        inflected = tokens - space.adjective_freq
        self._coordination = _log_shares(np.array([syntax.coordinated for syntax in own]), tokens)
        self._inflection = _log_shares(inflected.clip(min=0), tokens)
        usages, nouns = space.pairs.sum(axis=1), np.diff(space.pairs.indptr)
        self.repetition = np.log((usages + _PRIOR_NOUNS) / (nouns + _PRIOR_NOUNS))
        self.variety = entr(kinds).sum(axis=1)

    def confidences(self, row: int, near: Indices, classes: Sequence[Indices]) -> Matrix:
        """For each two sets of nouns, the chance that a noun of each gives two meanings.

        `near` are the neighbours of the adjective in `row`, nearest first.
        """
        confidences = WEIGHTS.chance(self.signs(row, near, classes))
        np.fill_diagonal(confidences, 0)
        return np.maximum(confidences, confidences.T)

    def signs(self, row: int, near: Indices, classes: Sequence[Indices]) -> Signs:
        """What `confidences` weighs."""
        space, columns = self._space, np.concatenate(classes)
        centres = class_means(space.broad[columns], classes)
        kinds = class_means(space.collocates.kinds[columns], classes)
        concrete = kinds @ IS_THING
        near = near if len(near) else np.array([row])

        def with_neighbours(values: Matrix) -> float:
            """The adjective's value averaged with its neighbours', steadier in a small corpus."""
            return float(values[row] + values[near].mean()) / 2

        return Signs(
            nearness=centres @ centres.T,
            same_kind=kinds @ kinds.T,
            transfer=abs(concrete[:, None] - concrete) * with_neighbours(self._literalness),
            mixed_neighbours=self._literalness[near].std(),
            coordination=self._coordination[row],
            inflection=with_neighbours(self._inflection),
            repetition=self.repetition[row],
            variety=self.variety[row],
        )


def _log_shares(counts: NDArray[np.integer], tokens: NDArray[np.integer]) -> Matrix:
    """The logarithm of each count's share of its tokens, smoothed towards `_USUAL_SHARE`."""
    shares = (counts + _USUAL_SHARE * _PRIOR_TOKENS) / (tokens + _PRIOR_TOKENS)
    return np.log(shares + 0.01, dtype=np.float32)
