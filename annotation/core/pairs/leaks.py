"""Keeps everything but meaning from giving the label away.

Random pairing is not enough: senses lean towards genres, so two sentences of one sense would come
from one source more often. Each word's sentences are therefore paired in several random
ways, and the way is kept that leaves the two labels most alike over the whole campaign. Clinical
trials balance their arms like this, and call it minimisation (Pocock and Simon 1975).

A noun or a verb is also inflected. Where a collocate has a choice of sentences, those are taken
that bring the labels nearer in how often a pair has one case, and one form.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from annotation.core.pairs.duplicates import UsedSentences
from annotation.core.pairs.matching import Edge
from annotation.core.pairs.usage_reader import ScoredUsage

TRIES = 12
_LENGTH_SCALE = 60
"""A difference in length that weighs as much as a difference in source."""

_Two = tuple[ScoredUsage, ScoredUsage]


class UsagePair(NamedTuple):
    """The two usages of an item, and the senses that it tests."""

    edge: Edge
    usages: tuple[tuple[ScoredUsage, int], ...]
    """Each with its sense, in the order in which they are shown."""


class PairBalancer:
    """Pairs usages word by word, keeping the labels alike over all of them."""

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
        equals_of: Callable[[ScoredUsage], list[ScoredUsage]],
        rng: random.Random,
    ) -> list[UsagePair]:
        """A pair for each item of the plan, from the usages `chosen` for each group of collocates.

        `equals_of` gives a usage with those that may take its place.
        """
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
        if paired and paired[0][0].grammar:
            paired = list(self._even_out_grammar(paired, senses, equals_of))
        return [
            UsagePair((a, b), tuple(rng.sample([(first, a), (second, b)], 2)))
            for (a, b), (first, second) in zip(senses, paired, strict=True)
        ]

    def _even_out_grammar(
        self,
        paired: Sequence[_Two],
        senses: Sequence[Edge],
        equals_of: Callable[[ScoredUsage], list[ScoredUsage]],
    ) -> Iterable[_Two]:
        taken = UsedSentences(scored.usage.sentence.text for two in paired for scored in two)

        def options(scored: ScoredUsage) -> list[ScoredUsage]:
            free = [each for each in equals_of(scored)[1:] if each.wording not in taken]
            by_grammar = {tuple(each.grammar.values()): each for each in [*free, scored]}
            others = [each for each in by_grammar.values() if each is not scored]
            for each in others:
                taken.add(each.wording)
            return [scored, *others]

        for (a, b), old in zip(senses, paired, strict=True):
            new = self._evenest(old, product(*map(options, old)), is_same=a == b)
            for two, sign in ((old, -1), (new, 1)):
                for feature, value in _features(*two):
                    self._sums[a == b][feature] += sign * value
            yield new

    def _evenest(
        self, old: _Two, options: Iterable[tuple[ScoredUsage, ...]], *, is_same: bool
    ) -> _Two:
        """The first of the options that evens the rates most, in the place of `old`."""
        own, other = self._sums[is_same], self._sums[not is_same]
        ratio = self._items[is_same] / max(1, self._items[not is_same])
        surplus = {name: own[name] - value - ratio * other[name] for name, value in _shared(*old)}
        first, second = min(
            options,
            key=lambda two: sum((surplus[name] + is_one) ** 2 for name, is_one in _shared(*two)),
        )
        return first, second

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
        *_shared(first, second),
    )


def _shared(first: ScoredUsage, second: ScoredUsage) -> list[tuple[str, bool]]:
    return [(f"/{name}", value == second.grammar[name]) for name, value in first.grammar.items()]
