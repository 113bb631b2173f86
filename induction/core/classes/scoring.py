"""How sure it is that two sets of collocates call up different meanings of a word."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from induction.core.classes.algebra import Indices, Matrix, weighted_means
from induction.core.classes.kinds import IS_THING, listed_nouns
from induction.core.classes.space import WordSpace, class_means
from induction.core.classes.syntax import SyntaxCounts
from induction.core.classes.weights import Weights

_CROWD = 5
_USUAL_SHARE = 0.05
_PRIOR_TOKENS = 10
_PRIOR_COLLOCATES = 5


class SenseSigns(NamedTuple):
    """The features by which two sets of collocates are judged to differ in meaning, not just topic.

    A matrix has a number for each two sets. The rest are the word's own. The weights of a part of
    speech use some of them.
    """

    nearness: Matrix
    """The mean cosine between the collocates of one set and those of the other."""
    same_kind: Matrix
    """The chance that a collocate of each set are of one kind."""
    transfer: Matrix
    """The gap in concreteness between the sets, times how concrete the word's collocates are."""
    mixed_neighbours: float
    """How far the word's neighbours differ in the concreteness of their collocates."""
    coordination: float
    """Qualities are listed together and have degrees; relations ("political") do neither."""
    inflection: float
    repetition: float
    """The word's usages per different collocate: set phrases tend to have their own sense."""
    variety: float
    """The entropy of the kinds of the word's collocates."""
    similarity: Matrix
    """Like `nearness`, but by topic as well as by kind."""
    coherence: float
    """How alike all the word's collocates are: the length of their mean vector."""
    mixed_collocates: float
    """How far the word's collocates differ in concreteness."""
    breadth: float
    """The logarithm of the number of its collocates."""
    two_kinds: float
    """Whether the list has the word under two kinds."""
    crowding: float
    """The mean cosine with its nearest neighbours. A word of two senses lies between the crowds."""


class Scorer:
    """Gives confidences for the words of one space."""

    def __init__(self, space: WordSpace, syntax_counts: Mapping[str, SyntaxCounts]) -> None:
        self._space = space
        self.weights = Weights.named(space.profile.name)
        collocates = space.collocates
        kinds = weighted_means(space.association, collocates.kinds)
        self._literalness = kinds @ IS_THING
        squares = weighted_means(space.association, (collocates.kinds @ IS_THING)[:, None] ** 2)
        self._mixed = np.sqrt((squares[:, 0] - self._literalness**2).clip(min=0))
        centres = weighted_means(space.association, collocates.vectors)
        self._coherence = np.linalg.norm(centres, axis=1)
        self._kinds_listed = Counter(chain(*listed_nouns(collocates.language).values()))
        own = [syntax_counts.get(word, SyntaxCounts()) for word in space.words]
        tokens = np.array([syntax.tokens for syntax in own])
        inflected = tokens - space.freq
        self._coordination = _log_shares(np.array([syntax.coordinated for syntax in own]), tokens)
        self._inflection = _log_shares(inflected.clip(min=0), tokens)
        usages, collocates = space.pairs.sum(axis=1), np.diff(space.pairs.indptr)
        self.repetition = np.log((usages + _PRIOR_COLLOCATES) / (collocates + _PRIOR_COLLOCATES))
        self.breadth = np.log(collocates.clip(min=1))
        self.variety = entr(kinds).sum(axis=1)

    def confidences(self, row: int, near: Indices, classes: Sequence[Indices]) -> Matrix:
        """For each two sets of collocates, the chance that a collocate of each gives two meanings.

        `near` are the neighbours of the word in `row`, nearest first.
        """
        confidences = self.weights.chance(self.signs(row, near, classes))
        np.fill_diagonal(confidences, 0)
        return np.maximum(confidences, confidences.T)

    def signs(self, row: int, near: Indices, classes: Sequence[Indices]) -> SenseSigns:
        """What `confidences` weighs."""
        space, columns = self._space, np.concatenate(classes)
        centres = class_means(space.broad[columns], classes)
        kinds = class_means(space.collocates.kinds[columns], classes)
        detailed = class_means(space.collocates.vectors[columns], classes)
        concrete, words = kinds @ IS_THING, space.vectors
        near = near if len(near) else np.array([row])

        def with_neighbours(values: Matrix) -> float:
            """The word's value averaged with its neighbours', steadier in a small corpus."""
            return float(values[row] + values[near].mean()) / 2

        return SenseSigns(
            nearness=centres @ centres.T,
            same_kind=kinds @ kinds.T,
            transfer=abs(concrete[:, None] - concrete) * with_neighbours(self._literalness),
            mixed_neighbours=self._literalness[near].std(),
            coordination=self._coordination[row],
            inflection=with_neighbours(self._inflection),
            repetition=self.repetition[row],
            variety=self.variety[row],
            similarity=detailed @ detailed.T,
            coherence=self._coherence[row],
            mixed_collocates=self._mixed[row],
            breadth=self.breadth[row],
            two_kinds=self._kinds_listed[space.words[row]] > 1,
            crowding=(words[near[:_CROWD]] @ words[row]).mean(),
        )


def _log_shares(counts: NDArray[np.integer], tokens: NDArray[np.integer]) -> Matrix:
    """The logarithm of each count's share of its tokens, smoothed towards `_USUAL_SHARE`."""
    shares = (counts + _USUAL_SHARE * _PRIOR_TOKENS) / (tokens + _PRIOR_TOKENS)
    return np.log(shares + 0.01, dtype=np.float32)
