"""How sure it is that two sets of nouns call up different meanings of an adjective."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.kinds import THING
from induction.core.classes.space import WordSpace, class_means
from induction.core.classes.syntax import SyntaxCounts

T = TypeVar("T")


class Signs(NamedTuple, Generic[T]):
    """The features by which two sets of nouns are judged to differ in meaning, not just topic."""

    nearness: T
    """The mean cosine between the nouns of one set and those of the other."""
    same_kind: T
    """The chance that a noun of each set are both things, abstractions or people."""
    transfer: T
    """The gap in concreteness between the sets, times how concrete the adjective's nouns are."""
    mixed_neighbours: T
    """How far the adjective's neighbours differ in the concreteness of their nouns."""
    coordination: T
    """Qualities are listed together and have degrees; relations ("political") do neither."""
    inflection: T
    repetition: T
    """The adjective's usages per different noun: set phrases tend to have their own sense."""
    cohesion: T
    """The mean likeness of two nouns of one set, summed over the two."""
    scarcity: T
    """One over the size of each set, summed."""


# A logistic regression on model-labelled Hungarian phrases; see docs/method/classes.md.
# The last two are set, not fitted: they favour senses whose own nouns share a meaning and give
# enough pairs.
WEIGHTS = Signs(
    nearness=-2.27,
    same_kind=-0.86,
    transfer=2.15,
    mixed_neighbours=4.64,
    coordination=0.26,
    inflection=0.54,
    repetition=0.73,
    cohesion=2.5,
    scarcity=-1.3,
)
INTERCEPT = -0.96

_NEIGHBOURS = 20
_USUAL_SHARE = 0.05
_PRIOR_TOKENS = 10
_PRIOR_NOUNS = 5


class Scorer:
    """Gives confidences for the adjectives of one space."""

    def __init__(self, space: WordSpace, syntax_counts: Mapping[str, SyntaxCounts]) -> None:
        self._space = space
        weight = space.association.sum(axis=1).clip(min=1e-9)
        self._literalness = space.association @ space.kinds[:, THING] / weight
        own = [syntax_counts.get(adjective, SyntaxCounts()) for adjective in space.adjectives]
        tokens = np.array([syntax.tokens for syntax in own])
        inflected = tokens - space.adjective_freq
        self._coordination = _log_shares(np.array([syntax.coordinated for syntax in own]), tokens)
        self._inflection = _log_shares(inflected.clip(min=0), tokens)
        usages, nouns = space.pairs.sum(axis=1), np.diff(space.pairs.indptr)
        self._repetition = np.log((usages + _PRIOR_NOUNS) / (nouns + _PRIOR_NOUNS))

    def confidences(self, row: int, near: Indices, classes: Sequence[Indices]) -> Matrix:
        """For each two sets of nouns, the chance that a noun of each gives two meanings.

        `near` are the neighbours of the adjective in `row`, nearest first.
        """
        signs = self._signs(row, near[:_NEIGHBOURS], classes)
        terms = (weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True))
        confidences = np.asarray(expit(INTERCEPT + sum(terms)), dtype=np.float32)
        np.fill_diagonal(confidences, 0)
        return np.maximum(confidences, confidences.T)

    def _signs(self, row: int, near: Indices, classes: Sequence[Indices]) -> Signs[Matrix | float]:
        """A matrix where the sign depends on the two sets, else the adjective's own number."""
        space, columns = self._space, np.concatenate(classes)
        centres = class_means(space.broad[columns], classes)
        kinds = class_means(space.kinds[columns], classes)
        concrete = kinds[:, THING]
        near = near if len(near) else np.array([row])
        sizes = np.array([len(nouns) for nouns in classes], dtype=np.float32)
        cohesion = space.cohesion(classes)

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
            repetition=self._repetition[row],
            cohesion=cohesion[:, None] + cohesion,
            scarcity=np.reciprocal(sizes)[:, None] + np.reciprocal(sizes),
        )


def _log_shares(counts: NDArray[np.integer], tokens: NDArray[np.integer]) -> Matrix:
    """The logarithm of each count's share of its tokens, smoothed towards `_USUAL_SHARE`."""
    shares = (counts + _USUAL_SHARE * _PRIOR_TOKENS) / (tokens + _PRIOR_TOKENS)
    return np.log(shares + 0.01, dtype=np.float32)
