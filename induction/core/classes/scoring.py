"""How sure it is that two sets of nouns call up different meanings of an adjective."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from induction.core.classes.algebra import Indices, Matrix
from induction.core.classes.habits import Habit
from induction.core.classes.kinds import concreteness
from induction.core.classes.space import Space, class_means

T = TypeVar("T")


class Signs(NamedTuple, Generic[T]):
    """What speaks for a change of meaning rather than of topic."""

    likeness: T
    """The mean cosine between the nouns of one set and those of the other."""
    transfer: T
    """The gap in concreteness between the sets, times how concrete the adjective's nouns are."""
    mixed_neighbours: T
    """How far the adjective's neighbours differ in the concreteness of their nouns."""
    coordination: T
    """Qualities are listed together and have degrees; relations ("political") do neither."""
    inflection: T
    repetition: T
    """Occurrences for each of the adjective's nouns: set phrases tend to have their own sense."""
    cohesion: T
    """The mean cosine between two nouns of one set, summed over the two."""
    scarcity: T
    """One over the size of each set, summed."""


# A logistic regression on model-labelled Hungarian phrases; see docs/classes.md. The last two
# are set, not fitted: they favour senses whose own nouns share a meaning and give enough pairs.
WEIGHTS = Signs(
    likeness=-2.62,
    transfer=2.51,
    mixed_neighbours=4.61,
    coordination=0.34,
    inflection=0.30,
    repetition=0.63,
    cohesion=1.5,
    scarcity=-0.7,
)
INTERCEPT = -1.18

_NEIGHBOURS = 20
_USUAL_SHARE = 0.05
_PRIOR_TOKENS = 10
_PRIOR_NOUNS = 5


class Scorer:
    def __init__(
        self,
        space: Space,
        language: str,
        target_freq: Mapping[str, int],
        habits: Mapping[str, Habit],
    ) -> None:
        self._space = space
        self._concreteness = concreteness(space.broad, space.column_of, language)
        weight = space.association.sum(axis=1).clip(min=1e-9)
        self._literalness = space.association @ self._concreteness / weight
        self._target_freq, self._habits = target_freq, habits

    def confidences(self, row: int, classes: Sequence[Indices]) -> Matrix:
        """For each two sets of nouns, the chance that a noun of each gives two meanings."""
        signs = self.signs(row, classes)
        terms = (weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True))
        confidences = np.asarray(expit(INTERCEPT + sum(terms)), dtype=np.float32)
        np.fill_diagonal(confidences, 0)
        return np.maximum(confidences, confidences.T)

    def signs(self, row: int, classes: Sequence[Indices]) -> Signs[Matrix | float]:
        """A matrix where the sign depends on the two sets, else the adjective's own number."""
        space, columns = self._space, np.concatenate(classes)
        centres = class_means(space.broad[columns], classes)
        concrete = class_means(self._concreteness[columns], classes)
        own = self._literalness[row]
        near = self._literalness[space.near(row)[:_NEIGHBOURS]]
        near = near if len(near) else np.array([own])
        sizes = np.array([len(nouns) for nouns in classes], dtype=np.float32)
        # The squared length of a mean of unit vectors is their mean cosine, each with itself too.
        compactness = (class_means(space.detailed[columns], classes) ** 2).sum(axis=1)
        cohesion = (sizes * compactness - 1) / (sizes - 1).clip(min=1)

        adjective = space.adjectives[row]
        habit = self._habits.get(adjective, Habit())
        inflected = max(habit.tokens - self._target_freq[adjective], 0)
        freq: NDArray[np.int64] = space.pairs.data[slice(*space.pairs.indptr[row : row + 2])]
        return Signs(
            likeness=centres @ centres.T,
            transfer=abs(concrete[:, None] - concrete) * (own + near.mean()) / 2,
            mixed_neighbours=near.std(),
            coordination=_log_share(habit.coordinated, habit.tokens),
            inflection=_log_share(inflected, habit.tokens),
            repetition=np.log((freq.sum() + _PRIOR_NOUNS) / (len(freq) + _PRIOR_NOUNS)),
            cohesion=cohesion[:, None] + cohesion,
            scarcity=np.reciprocal(sizes)[:, None] + np.reciprocal(sizes),
        )


def _log_share(count: int, tokens: int) -> float:
    """Near the usual share where there are few tokens, and at it where there are none."""
    share = (count + _USUAL_SHARE * _PRIOR_TOKENS) / (tokens + _PRIOR_TOKENS)
    return float(np.log(share + 0.01))
