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

from annotation.core.campaigns.sources import group_of
from annotation.core.pairs.matching import Edge
from annotation.core.pairs.usage_reader import ScoredUsage

TRIES = 12
_LENGTH_SCALE = 60
"""A difference in length that weighs as much as a difference in source."""


class _Surface(NamedTuple):
    """What can be seen of a sentence without understanding it."""

    length: int
    group: str
    source: str
    document: str

    @classmethod
    def of(cls, scored: ScoredUsage) -> "_Surface":
        """The surface of a usage's sentence."""
        sentence, source = scored.usage.sentence, scored.source
        return cls(len(sentence.text), group_of(source), source, sentence.address.document)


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
        self, plan: Sequence[Edge], chosen: Mapping[int, list[ScoredUsage]], rng: random.Random
    ) -> list[UsagePair]:
        """A pair for each item of the plan, from the usages `chosen` for each sense."""
        self._items.update(a == b for a, b in plan)
        by_sense = {
            sense: [(each, _Surface.of(each)) for each in usages]
            for sense, usages in chosen.items()
        }
        tries = []
        for _try in range(TRIES):
            shuffled = {sense: rng.sample(own, len(own)) for sense, own in by_sense.items()}
            paired = [(shuffled[a].pop(), shuffled[b].pop()) for a, b in plan]
            sums = {same: sums.copy() for same, sums in self._sums.items()}
            for (a, b), (first, second) in zip(plan, paired, strict=True):
                for feature, value in _features(first[1], second[1]):
                    sums[a == b][feature] += value
            tries.append((self._imbalance(sums), sums, paired))
        _imbalance, self._sums, paired = min(tries, key=lambda attempt: attempt[0])
        return [
            UsagePair((a, b), tuple(rng.sample([(first[0], a), (second[0], b)], 2)))
            for (a, b), (first, second) in zip(plan, paired, strict=True)
        ]

    def _imbalance(self, sums: Mapping[bool, Mapping[str, float]]) -> float:
        same, different = (max(1, self._items[label]) for label in (True, False))
        return sum(
            (sums[True].get(feature, 0) / same - sums[False].get(feature, 0) / different) ** 2
            for feature in {**sums[True], **sums[False]}
        )


def _features(first: _Surface, second: _Surface) -> Iterable[tuple[str, float]]:
    return (
        ("/length", (first.length + second.length) / 2 / _LENGTH_SCALE),
        ("/gap", abs(first.length - second.length) / _LENGTH_SCALE),
        ("/group", first.group == second.group),
        ("/source", first.source == second.source),
        ("/document", first.document == second.document),
        (first.group, 0.5),
        (second.group, 0.5),
    )
