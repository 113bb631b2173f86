"""How sure it is that two sets of collocates call up different meanings of a word."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from induction.core.classes.algebra import Indices, Matrix, weighted_means
from induction.core.classes.kinds import IS_THING, listed_nouns
from induction.core.classes.space import WordSpace
from induction.core.classes.syntax import SyntaxCounts
from induction.core.classes.weights import Weights

_CROWD = 5
_USUAL_SHARE = 0.05
_PRIOR_TOKENS = 10
_PRIOR_COLLOCATES = 5


class Scorer:
    """Gives confidences for the words of one space. Its arrays have a number for each word."""

    def __init__(self, space: WordSpace, syntax_counts: Mapping[str, SyntaxCounts]) -> None:
        self._space = space
        self.weights = Weights.named(space.profile.name)
        kinds = weighted_means(space.association, space.collocates.kinds)
        self._concreteness = kinds @ IS_THING
        self.variety = entr(kinds).sum(axis=1)
        """The entropy of the kinds of a word's collocates."""
        self._kinds_listed = Counter(chain(*listed_nouns(space.collocates.language).values()))
        own = [syntax_counts.get(word, SyntaxCounts()) for word in space.words]
        tokens = np.array([syntax.tokens for syntax in own])
        self._coordination = _log_shares(np.array([syntax.coordinated for syntax in own]), tokens)
        self._inflection = _log_shares((tokens - space.freq).clip(min=0), tokens)
        usages, collocates = space.pairs.sum(axis=1), np.diff(space.pairs.indptr)
        self.repetition = np.log((usages + _PRIOR_COLLOCATES) / (collocates + _PRIOR_COLLOCATES))
        """The logarithm of a word's usages per different collocate."""
        self.breadth = np.log(collocates.clip(min=1))

    @cached_property
    def _coherence(self) -> Matrix:
        """The length of the mean vector of a word's collocates."""
        centres = weighted_means(self._space.association, self._space.collocates.vectors)
        return np.asarray(np.linalg.norm(centres, axis=1))

    @cached_property
    def _concreteness_spread(self) -> Matrix:
        """The standard deviation of the concreteness of a word's collocates."""
        of_collocates = (self._space.collocates.kinds @ IS_THING)[:, None]
        squares = weighted_means(self._space.association, of_collocates**2)[:, 0]
        return np.asarray(np.sqrt((squares - self._concreteness**2).clip(min=0)))

    def confidences(self, row: int, near: Indices, classes: Sequence[Indices]) -> Matrix:
        """For each two sets of collocates, the chance that a collocate of each gives two meanings.

        `near` are the neighbours of the word in `row`, nearest first.
        """
        confidences = self.weights.chance(self.signs(row, near, classes))
        np.fill_diagonal(confidences, 0)
        return np.maximum(confidences, confidences.T)

    def signs(self, row: int, near: Indices, classes: Sequence[Indices]) -> dict[str, Any]:
        """The features by which two sets of collocates differ in meaning, and not just in topic.

        Only those with a weight are computed. A matrix has a number for each two sets, and a
        single number is the word's own.
        """
        space, columns = self._space, np.concatenate(classes)
        near = near if len(near) else np.array([row])
        kinds = _class_means(space.collocates.kinds[columns], classes)
        concrete = kinds @ IS_THING

        def mean_cosines(vectors: Matrix) -> Matrix:
            centres = _class_means(vectors[columns], classes)
            return centres @ centres.T

        def with_neighbours(values: Matrix) -> float:
            """The word's value averaged with its neighbours', steadier in a small corpus."""
            return float(values[row] + values[near].mean()) / 2

        signs: dict[str, Callable[[], Any]] = {
            # How alike the sets are: on the axes that tell the kind, and on all.
            "nearness": lambda: mean_cosines(space.broad),
            "similarity": lambda: mean_cosines(space.collocates.vectors),
            # The chance that a collocate of each set are of one kind.
            "same_kind": lambda: kinds @ kinds.T,
            # A word for concrete things is used figuratively with abstract ones.
            "transfer": lambda: (
                abs(concrete[:, None] - concrete) * with_neighbours(self._concreteness)
            ),
            "mixed_neighbours": lambda: self._concreteness[near].std(),
            "mixed_collocates": lambda: self._concreteness_spread[row],
            # Qualities are listed together and have degrees; relations ("political") do neither.
            "coordination": lambda: self._coordination[row],
            "inflection": lambda: with_neighbours(self._inflection),
            # Set phrases tend to have their own sense.
            "repetition": lambda: self.repetition[row],
            "variety": lambda: self.variety[row],
            "coherence": lambda: self._coherence[row],
            "breadth": lambda: self.breadth[row],
            "two_kinds": lambda: self._kinds_listed[space.words[row]] > 1,
            # A word of two senses lies between two crowds of neighbours.
            "crowding": lambda: (space.vectors[near[:_CROWD]] @ space.vectors[row]).mean(),
        }
        return {name: signs[name]() for name in self.weights.by_sign}


def _class_means(values: Matrix, classes: Sequence[Indices]) -> Matrix:
    """The mean of `values` for each class, whose rows follow each other. No class may be empty."""
    sizes = np.array([len(columns) for columns in classes])
    sums = np.add.reduceat(values, np.cumsum(sizes) - sizes)
    return np.asarray((sums.T / sizes).T, dtype=np.float32)


def _log_shares(counts: NDArray[np.integer], tokens: NDArray[np.integer]) -> Matrix:
    """The logarithm of each count's share of its tokens, smoothed towards `_USUAL_SHARE`."""
    shares = (counts + _USUAL_SHARE * _PRIOR_TOKENS) / (tokens + _PRIOR_TOKENS)
    return np.log(shares + 0.01, dtype=np.float32)
