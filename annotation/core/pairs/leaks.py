"""Keeps everything but meaning from giving the label away.

Random pairing is not enough: senses lean towards genres, so two sentences of one sense would come
from one source more often. Each adjective's sentences are therefore paired in several random
ways, and the way is kept that leaves the two labels most alike over the whole campaign. Clinical
trials balance their arms like this, and call it minimisation (Pocock and Simon 1975).
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from annotation.core.pairs.matching import Edge
from annotation.core.pairs.usage_reader import ScoredUsage

TRIES = 12
_LENGTH_SCALE = 60
"""A difference in length that weighs as much as a difference in source."""


class UsagePair(NamedTuple):
    """The two usages of an item, and the senses that it tests."""

    edge: Edge
    usages: tuple[tuple[ScoredUsage, int], ...]
    """Each with its sense, in the order in which they are shown."""


class PairBalancer:
    """Pairs usages adjective by adjective, keeping the labels alike over all of them."""

    def __init__(self) -> None:
        self._items: Counter[bool] = Counter()
        self._sums: dict[bool, defaultdict[str, float]] = {
            same: defaultdict(float) for same in (True, False)
        }

    def pair_up(
        self,
        plan: Sequence[Edge],
        senses: Sequence[Edge],
        chosen: Mapping[int, list[ScoredUsage]],
        rng: random.Random,
    ) -> list[UsagePair]:
        """A pair for each item of the plan, from the usages `chosen` for each group of nouns."""
        self._items.update(a == b for a, b in senses)
        tries = []
        for _try in range(TRIES if len(chosen) < 2 * len(plan) else 1):
            shuffled = {group: rng.sample(own, len(own)) for group, own in chosen.items()}
            paired = [(shuffled[a].pop(), shuffled[b].pop()) for a, b in plan]
            sums = {same: sums.copy() for same, sums in self._sums.items()}
            for (a, b), (first, second) in zip(senses, paired, strict=True):
                for feature, value in _features(first, second):
                    sums[a == b][feature] += value
            tries.append((self._imbalance(sums), sums, paired))
        _imbalance, self._sums, paired = min(tries, key=lambda attempt: attempt[0])
        return [
            UsagePair((a, b), tuple(rng.sample([(first, a), (second, b)], 2)))
            for (a, b), (first, second) in zip(senses, paired, strict=True)
        ]

    def _imbalance(self, sums: Mapping[bool, Mapping[str, float]]) -> float:
        same, different = (max(1, self._items[label]) for label in (True, False))
        return sum(
            (sums[True].get(feature, 0) / same - sums[False].get(feature, 0) / different) ** 2
            for feature in {**sums[True], **sums[False]}
        )


def _features(first: ScoredUsage, second: ScoredUsage) -> Iterable[tuple[str, float]]:
    """What can be seen of a pair without understanding it."""
    one, other = first.usage.sentence, second.usage.sentence
    return (
        ("/length", (len(one.text) + len(other.text)) / 2 / _LENGTH_SCALE),
        ("/gap", abs(len(one.text) - len(other.text)) / _LENGTH_SCALE),
        ("/group", first.group == second.group),
        ("/source", first.source == second.source),
        ("/document", one.address.document == other.address.document),
        (first.group, 0.5),
        (second.group, 0.5),
    )
