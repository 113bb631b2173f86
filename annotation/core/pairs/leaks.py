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
from annotation.core.pairs.library import Example
from annotation.core.pairs.matching import Edge

TRIES = 12
_CHARACTERS = 60
"""A difference in length that weighs as much as a difference in source."""


class Surface(NamedTuple):
    """What can be seen of a sentence without understanding it."""

    length: int
    group: str
    source: str
    document: str

    @classmethod
    def of(cls, example: Example) -> "Surface":
        sentence, source = example.usage.sentence, example.source
        return cls(len(sentence.text), group_of(source), source, sentence.address.document)


class Pairing(NamedTuple):
    edge: Edge
    examples: tuple[tuple[Example, int], ...]
    """Each with its sense, in the order in which they are shown."""


class Balancer:
    def __init__(self) -> None:
        self._items: Counter[bool] = Counter()
        self._sums: dict[bool, defaultdict[str, float]] = {
            same: defaultdict(float) for same in (True, False)
        }

    def pair_up(
        self, plan: Sequence[Edge], chosen: Mapping[int, list[Example]], chance: random.Random
    ) -> list[Pairing]:
        """Deal each sense's examples out to the items of the plan."""
        self._items.update(a == b for a, b in plan)
        hands = {
            sense: [(e, Surface.of(e)) for e in examples] for sense, examples in chosen.items()
        }
        tries = []
        for _try in range(TRIES):
            decks = {sense: chance.sample(hand, len(hand)) for sense, hand in hands.items()}
            dealt = [(decks[a].pop(), decks[b].pop()) for a, b in plan]
            sums = {same: sums.copy() for same, sums in self._sums.items()}
            for (a, b), (first, second) in zip(plan, dealt, strict=True):
                for feature, value in _features(first[1], second[1]):
                    sums[a == b][feature] += value
            tries.append((self._imbalance(sums), sums, dealt))
        _imbalance, self._sums, dealt = min(tries, key=lambda attempt: attempt[0])
        return [
            Pairing((a, b), tuple(chance.sample([(first[0], a), (second[0], b)], 2)))
            for (a, b), (first, second) in zip(plan, dealt, strict=True)
        ]

    def _imbalance(self, sums: Mapping[bool, Mapping[str, float]]) -> float:
        same, different = (max(1, self._items[label]) for label in (True, False))
        return sum(
            (sums[True].get(feature, 0) / same - sums[False].get(feature, 0) / different) ** 2
            for feature in {**sums[True], **sums[False]}
        )


def _features(first: Surface, second: Surface) -> Iterable[tuple[str, float]]:
    return (
        ("/length", (first.length + second.length) / 2 / _CHARACTERS),
        ("/gap", abs(first.length - second.length) / _CHARACTERS),
        ("/group", first.group == second.group),
        ("/source", first.source == second.source),
        ("/document", first.document == second.document),
        (first.group, 0.5),
        (second.group, 0.5),
    )
