"""One adjective's usages, read only as far as its items need."""

import random
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from annotation.core.pairs.adjectives import AdjectiveToPair, BadSentences
from annotation.core.pairs.duplicates import UsedSentences, Wording
from annotation.core.pairs.matching import Edge, WantedMix, plan_items
from annotation.core.pairs.source_filters import Quotas
from annotation.core.pairs.usage_reader import Phrase, ScoredUsage, UsageReader
from induction.core.classes.profiles import PROFILES

GOOD_SCORE = 0.72
_NEGLIGIBLE_SCORE = 0.1
DEPTHS = (1, 4, 16, 80)
"""How many usages of a phrase are read at the first try, at the second, and so on."""
READS_PER_USAGE = 3
"""How many sentences are read for each one needed, before less than good ones will do."""
_STEADY_ROUNDS = 3
"""After these, each round reads twice as many nouns as the one before."""


@dataclass
class UsedInCampaign:
    """The phrases, sentences and shares of quotas that a campaign has used already."""

    quotas: Quotas
    phrases: set[Phrase] = field(default_factory=set)
    sentences: UsedSentences = field(default_factory=UsedSentences)

    def add(self, phrase: Phrase, wording: Wording, source: str) -> None:
        """Record one usage: its phrase, its sentence and its source."""
        self.phrases.add(phrase)
        self.sentences.add(wording)
        self.quotas.count(source)


class NounGroup(NamedTuple):
    """Nouns of one sense, of which any will do for an item."""

    sense: int
    nouns: list[str]


class UsagePool:
    """The usages read so far for an adjective, and which nouns to read next.

    Senses are given by their places. For each, `unused` has the nouns that are in no item yet, and
    `attested` those of them that the corpora have with the adjective. A plan pairs the places of
    `groups`. Here each sense is one group, as in the paper.
    """

    def __init__(
        self,
        adjective: AdjectiveToPair,
        wanted: WantedMix,
        reader: UsageReader,
        used: UsedInCampaign,
    ) -> None:
        self.adjective, self.wanted, self._used = adjective, wanted, used
        self.distinctions = adjective.distinctions()
        self._seed = f"{reader.recipe.seed} {adjective.lemma}"
        self.rng = random.Random(self._seed)
        self._noun_counts = reader.noun_counts(adjective)
        self.unused = [
            [noun for noun in sense.nouns if (adjective.lemma, noun) not in used.phrases]
            for sense in adjective.senses
        ]
        self.attested = [[n for n in nouns if n in self._noun_counts] for nouns in self.unused]
        self.groups = self._grouped()
        # Evening out the forms of a noun or a verb takes a choice of sentences.
        self._depths = DEPTHS if PROFILES[reader.pos].is_modifier else DEPTHS[1:]
        self._most = [len(group.nouns) for group in self.groups]
        self._unread = [self._reading_list(group.nouns) for group in self.groups]
        self._read = [0] * len(self.groups)
        self._rounds = 0
        self._plans: dict[tuple[int, ...], list[Edge]] = {}

        self._bad = BadSentences(adjective.marks)
        self._usages: dict[str, dict[str, ScoredUsage]] = {}
        self.add(reader.marked_good(adjective))

    def add(self, usages: Iterable[ScoredUsage]) -> None:
        """Keep these usages, except those that a linguist marked bad."""
        for scored in usages:
            sentence = scored.usage.sentence
            if not self._bad.include(scored.corpus, sentence.address, sentence.text):
                self._usages.setdefault(scored.usage.noun, {}).setdefault(scored.key, scored)

    def free(self, group: int) -> list[ScoredUsage]:
        """The group's usages whose sentence the campaign does not have."""
        return [
            scored
            for noun in self.groups[group].nouns
            for scored in self._usages.get(noun, {}).values()
            if scored.wording not in self._used.sentences
        ]

    def equals_of(self, scored: ScoredUsage) -> list[ScoredUsage]:
        """The free usages of its noun that could stand in for it at no cost, itself first."""
        limiting = self._used.quotas.limiting
        others = (
            other
            for other in self._usages[scored.usage.noun].values()
            if other is not scored
            and (other.marked_good, is_good(other)) == (scored.marked_good, is_good(scored))
            and other.score >= min(GOOD_SCORE, scored.score - _NEGLIGIBLE_SCORE)
            and limiting(other.source) == limiting(scored.source)
            and other.wording not in self._used.sentences
        )
        return [scored, *others]

    def limit(self, group: int, nouns: int) -> None:
        """Let plans take at most so many of the group's nouns."""
        self._most[group] = nouns

    def sizes(self, *, within_limits: bool = True) -> list[int]:
        """For each sense, how many nouns have a free usage or are still to be read."""
        sizes = [0] * len(self.attested)
        for (sense, nouns), unread, most in zip(self.groups, self._unread, self._most, strict=True):
            waiting = {noun for noun, _depth in unread}
            size = sum(noun in waiting or self._has_free_usage(noun) for noun in nouns)
            sizes[sense] += min(size, most) if within_limits else size
        return sizes

    def _has_free_usage(self, noun: str) -> bool:
        usages = self._usages.get(noun, {}).values()
        return any(scored.wording not in self._used.sentences for scored in usages)

    def plan(self) -> list[Edge]:
        """The two groups of each item, by what is known now."""
        return self._plan_senses(self.sizes())

    def is_full(self, items: int) -> bool:
        """Whether so many items are all that are wanted."""
        return items == self.wanted.same + self.wanted.different

    def use(self, usages: Iterable[ScoredUsage]) -> None:
        """Record that the plan has been carried out with these usages."""
        for scored in usages:
            self._used.add((self.adjective.lemma, scored.usage.noun), scored.wording, scored.source)

    def senses_of(self, edge: Edge) -> Edge:
        """The senses of an item of the plan."""
        return self.groups[edge[0]].sense, self.groups[edge[1]].sense

    def _plan_senses(self, sizes: Iterable[int]) -> list[Edge]:
        """The senses of each item, if the senses have so many nouns."""
        key = tuple(min(size, self.wanted.most_of_a_sense) for size in sizes)
        if key not in self._plans:
            self._plans[key] = plan_items(
                key, self.distinctions, self.wanted, random.Random(self._seed)
            )
        return self._plans[key]

    def next_reading(self) -> list[tuple[str, int]]:
        """The nouns to read now, and how deeply. Nothing once the plan can be carried out."""
        self._rounds += 1
        pace, reading = 2 ** max(0, self._rounds - _STEADY_ROUNDS), []
        for group, needed in nouns_needed(self.plan()).items():
            unread = self._unread[group]
            most = min(len(unread), len(self.groups[group].nouns))
            for _noun in range(most and min(most, self._nouns_lacking(group, needed) * pace)):
                noun, depth = unread.popleft()
                self._read[group] += min(depth, self._noun_counts[noun])
                reading.append((noun, depth))
        return reading

    def _grouped(self) -> list[NounGroup]:
        return [NounGroup(sense, nouns) for sense, nouns in enumerate(self.attested)]

    def _nouns_lacking(self, group: int, needed: int) -> int:
        """How many more of the group's nouns need a usage, within the quotas."""
        usages = self.free(group)
        if self._read[group] < READS_PER_USAGE * needed:
            usages = [scored for scored in usages if is_good(scored)]
        quotas = self._used.quotas
        outside = _nouns(scored for scored in usages if not quotas.limiting(scored.source))
        allowed = needed * min(quotas.percents.values(), default=100) // 100
        return max(needed - len(_nouns(usages)), needed - allowed - len(outside))

    def _reading_list(self, nouns: list[str]) -> deque[tuple[str, int]]:
        """Nouns that offer a choice of sentences come first, and otherwise chance decides."""
        shuffled = self.rng.sample(sorted(nouns), len(nouns))
        shuffled.sort(key=lambda noun: -min(self._noun_counts[noun], DEPTHS[1]))
        return deque(
            (noun, depth)
            for read, depth in zip((0, *self._depths), self._depths, strict=False)
            for noun in shuffled
            if self._noun_counts[noun] > read
        )


def is_good(scored: ScoredUsage) -> bool:
    """Whether the usage is good enough that no better one need be looked for."""
    return scored.marked_good or scored.score >= GOOD_SCORE


def nouns_needed(plan: Iterable[Edge]) -> Mapping[int, int]:
    """How many nouns of each group the plan's items take."""
    return Counter(group for edge in plan for group in edge)


def _nouns(usages: Iterable[ScoredUsage]) -> set[str]:
    return {scored.usage.noun for scored in usages}
