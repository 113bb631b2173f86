"""Naming each class of nouns by the near-synonyms that go with it and not with its rivals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from induction.core.classes.algebra import Indices
from induction.core.classes.space import Space

PER_SENSE = 3

_NEARNESS_POWER = 4
_SHARE_OF_BEST = 0.5


def substitutes(
    space: Space, row: int, classes: Sequence[Indices], usable: NDArray[np.bool_]
) -> list[Indices]:
    """For each of two or more classes, the adjective's neighbours that suit it, the best first.

    A neighbour serves only the class that it fits best, so a class may be left with none.
    """
    near = space.near(row)
    near = near[usable[near]]
    fit = space.fit(near, classes)
    runner_up = np.sort(fit, axis=0)[-2]
    nearness = (space.adjective_vectors[near] @ space.adjective_vectors[row]).clip(min=0)
    found = []
    for merit in np.sqrt((fit - runner_up).clip(min=0)) * nearness**_NEARNESS_POWER:
        best = np.argsort(-merit, kind="stable")[:PER_SENSE]
        found.append(near[best[merit[best] > _SHARE_OF_BEST * merit.max(initial=0)]])
    return found
