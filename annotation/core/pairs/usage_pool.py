"""One word's usages, read only as far as its items need."""

import random
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from annotation.core.pairs.duplicates import UsedSentences, Wording
from annotation.core.pairs.matching import Edge, WantedMix, plan_items
from annotation.core.pairs.source_filters import Quotas
from annotation.core.pairs.usage_reader import Phrase, ScoredUsage, UsageReader
from annotation.core.pairs.words import BadSentences, WordToPair
from induction.core.classes.profiles import PROFILES

GOOD_SCORE = 0.72
_NEGLIGIBLE_SCORE = 0.1
DEPTHS = (1, 4, 16, 80)
"""How many usages of a phrase are read at the first try, at the second, and so on."""
READS_PER_USAGE = 3
"""How many sentences are read for each one needed, before less than good ones will do."""
_STEADY_ROUNDS = 3
"""After these, each round reads twice as many collocates as the one before."""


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


class CollocateGroup(NamedTuple):
    """Collocates of one sense, of which any will do for an item."""

    sense: int
    collocates: list[str]


class UsagePool:
    """The usages read so far for a word, and which collocates to read next.

    Senses are given by their places. For each, `unused` has the collocates that are in no item
    yet, and `attested` those of them that the corpora have with the word. A plan pairs the places
    of `groups`. Here each sense is one group, as in the paper.
    """

    def __init__(
        self,
        word: WordToPair,
        wanted: WantedMix,
        reader: UsageReader,
        used: UsedInCampaign,
    ) -> None:
        self.word, self.wanted, self._used = word, wanted, used
        self.distinctions = word.distinctions()
        self._seed = f"{reader.recipe.seed} {word.lemma}"
        self.rng = random.Random(self._seed)
        self._counts = reader.collocate_counts(word)
        self.unused = [
            [each for each in sense.collocates if (word.lemma, each) not in used.phrases]
            for sense in word.senses
        ]
        self.attested = [[each for each in own if each in self._counts] for own in self.unused]
        self.groups = self._grouped()
        # Evening out the forms of a noun or a verb takes a choice of sentences.
        self._depths = DEPTHS if PROFILES[reader.pos].is_modifier else DEPTHS[1:]
        self._most = [len(group.collocates) for group in self.groups]
        self._unread = [self._reading_list(group.collocates) for group in self.groups]
        self._read = [0] * len(self.groups)
        self._rounds = 0
        self._plans: dict[tuple[int, ...], list[Edge]] = {}

        self._bad = BadSentences(word.marks)
        self._usages: dict[str, dict[str, ScoredUsage]] = {}
        self.add(reader.marked_good(word))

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
            for collocate in self.groups[group].collocates
            for scored in self._usages.get(collocate, {}).values()
            if scored.wording not in self._used.sentences
        ]

    def equals_of(self, scored: ScoredUsage) -> list[ScoredUsage]:
        """The free usages of its collocate that could stand in for it at no cost, itself first."""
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

    def limit(self, group: int, collocates: int) -> None:
        """Let plans take at most so many of the group's collocates."""
        self._most[group] = collocates

    def sizes(self, *, within_limits: bool = True) -> list[int]:
        """For each sense, how many collocates have a free usage or are still to be read."""
        sizes = [0] * len(self.attested)
        for (sense, own), unread, most in zip(self.groups, self._unread, self._most, strict=True):
            waiting = {collocate for collocate, _depth in unread}
            size = sum(each in waiting or self._has_free_usage(each) for each in own)
            sizes[sense] += min(size, most) if within_limits else size
        return sizes

    def _has_free_usage(self, collocate: str) -> bool:
        usages = self._usages.get(collocate, {}).values()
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
            self._used.add((self.word.lemma, scored.usage.noun), scored.wording, scored.source)

    def senses_of(self, edge: Edge) -> Edge:
        """The senses of an item of the plan."""
        return self.groups[edge[0]].sense, self.groups[edge[1]].sense

    def _plan_senses(self, sizes: Iterable[int]) -> list[Edge]:
        """The senses of each item, if the senses have so many collocates."""
        key = tuple(min(size, self.wanted.most_of_a_sense) for size in sizes)
        if key not in self._plans:
            self._plans[key] = plan_items(
                key, self.distinctions, self.wanted, random.Random(self._seed)
            )
        return self._plans[key]

    def next_reading(self) -> list[tuple[str, int]]:
        """The collocates to read now, and how deeply. Nothing once the plan can be carried out."""
        self._rounds += 1
        pace, reading = 2 ** max(0, self._rounds - _STEADY_ROUNDS), []
        for group, needed in collocates_needed(self.plan()).items():
            unread = self._unread[group]
            most = min(len(unread), len(self.groups[group].collocates))
            for _each in range(most and min(most, self._lacking(group, needed) * pace)):
                collocate, depth = unread.popleft()
                self._read[group] += min(depth, self._counts[collocate])
                reading.append((collocate, depth))
        return reading

    def _grouped(self) -> list[CollocateGroup]:
        return [CollocateGroup(sense, collocates) for sense, collocates in enumerate(self.attested)]

    def _lacking(self, group: int, needed: int) -> int:
        """How many more of the group's collocates need a usage, within the quotas."""
        usages = self.free(group)
        if self._read[group] < READS_PER_USAGE * needed:
            usages = [scored for scored in usages if is_good(scored)]
        quotas = self._used.quotas
        outside = _collocates(scored for scored in usages if not quotas.limiting(scored.source))
        allowed = needed * min(quotas.percents.values(), default=100) // 100
        return max(needed - len(_collocates(usages)), needed - allowed - len(outside))

    def _reading_list(self, collocates: list[str]) -> deque[tuple[str, int]]:
        """Collocates that offer a choice of sentences come first, and otherwise chance decides."""
        shuffled = self.rng.sample(sorted(collocates), len(collocates))
        shuffled.sort(key=lambda collocate: -min(self._counts[collocate], DEPTHS[1]))
        return deque(
            (collocate, depth)
            for read, depth in zip((0, *self._depths), self._depths, strict=False)
            for collocate in shuffled
            if self._counts[collocate] > read
        )


def is_good(scored: ScoredUsage) -> bool:
    """Whether the usage is good enough that no better one need be looked for."""
    return scored.marked_good or scored.score >= GOOD_SCORE


def collocates_needed(plan: Iterable[Edge]) -> Mapping[int, int]:
    """How many collocates of each group the plan's items take."""
    return Counter(group for edge in plan for group in edge)


def _collocates(usages: Iterable[ScoredUsage]) -> set[str]:
    return {scored.usage.noun for scored in usages}
