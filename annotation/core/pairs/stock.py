"""One adjective's examples, read only as far as its items need."""

import random
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from annotation.core.pairs.adjectives import Adjective
from annotation.core.pairs.duplicates import UsedSentences, Wording
from annotation.core.pairs.library import Example, Library, Phrase
from annotation.core.pairs.matching import Edge, Wanted, match
from annotation.core.pairs.source_filters import Quotas

GOOD_SCORE = 0.72
DEPTHS = (1, 4, 16, 80)
"""How many occurrences of a phrase are read at the first try, at the second, and so on."""
PATIENCE = 3
"""How many sentences are read for each one needed, before less than good ones will do."""
_UNHURRIED_ROUNDS = 3


@dataclass
class Taken:
    """What a campaign has used already."""

    quotas: Quotas
    phrases: set[Phrase] = field(default_factory=set)
    sentences: UsedSentences = field(default_factory=UsedSentences)

    def add(self, phrase: Phrase, wording: Wording, source: str) -> None:
        self.phrases.add(phrase)
        self.sentences.add(wording)
        self.quotas.count(source)


class Stock:
    def __init__(
        self, adjective: Adjective, wanted: Wanted, library: Library, taken: Taken
    ) -> None:
        self.adjective, self.wanted, self._taken = adjective, wanted, taken
        self.rivals = adjective.rivals()
        self._seed = f"{library.recipe.seed} {adjective.lemma}"
        self.chance = random.Random(self._seed)
        self._occurrences = library.occurrences(adjective)
        self.unused = [
            [noun for noun in sense.nouns if (adjective.lemma, noun) not in taken.phrases]
            for sense in adjective.senses
        ]
        self.attested = [[n for n in nouns if n in self._occurrences] for nouns in self.unused]
        self._unread = [self._reading_list(nouns) for nouns in self.attested]
        self._read = [0] * len(adjective.senses)
        self._rounds = 0
        self._plans: dict[tuple[int, ...], list[Edge]] = {}

        bad = [mark for mark in adjective.marks if not mark.good]
        self._bad_places = {(mark.corpus, mark.address) for mark in bad}
        self._bad_sentences = UsedSentences(mark.text for mark in bad if mark.text)
        self._examples: dict[str, dict[str, Example]] = {}
        self.add(library.marked_good(adjective))

    def add(self, examples: Iterable[Example]) -> None:
        for example in examples:
            place = example.corpus, example.usage.sentence.address
            if place not in self._bad_places and example.wording not in self._bad_sentences:
                self._examples.setdefault(example.usage.noun, {}).setdefault(example.key, example)

    def free(self, sense: int) -> list[Example]:
        """The examples read so far whose sentence the campaign does not have."""
        return [
            example
            for noun in self.attested[sense]
            for example in self._examples.get(noun, {}).values()
            if example.wording not in self._taken.sentences
        ]

    def sizes(self) -> list[int]:
        """For each sense, the nouns that have an example or may yet turn out to."""
        hopeful = ({noun for noun, _depth in unread} for unread in self._unread)
        return [
            sum(noun in unread or self._has_free_example(noun) for noun in nouns)
            for nouns, unread in zip(self.attested, hopeful, strict=True)
        ]

    def _has_free_example(self, noun: str) -> bool:
        examples = self._examples.get(noun, {}).values()
        return any(example.wording not in self._taken.sentences for example in examples)

    def plan(self, sizes: Iterable[int]) -> list[Edge]:
        # Nouns past what all items together could use make no difference.
        most = 2 * self.wanted.same + self.wanted.different
        key = tuple(min(size, most) for size in sizes)
        if key not in self._plans:
            self._plans[key] = match(key, self.rivals, self.wanted, random.Random(self._seed))
        return self._plans[key]

    def next_reading(self) -> list[tuple[str, int]]:
        """The nouns to read now, and how deeply. Nothing once the plan can be carried out."""
        self._rounds += 1
        pace, reading = 2 ** max(0, self._rounds - _UNHURRIED_ROUNDS), []
        for sense, needed in nouns_needed(self.plan(self.sizes())).items():
            unread = self._unread[sense]
            for _noun in range(min(len(unread), self._lack(sense, needed) * pace)):
                noun, depth = unread.popleft()
                self._read[sense] += min(depth, self._occurrences[noun])
                reading.append((noun, depth))
        return reading

    def _lack(self, sense: int, needed: int) -> int:
        examples = self.free(sense)
        if self._read[sense] < PATIENCE * needed:
            examples = [example for example in examples if is_good(example)]
        quotas = self._taken.quotas
        outside = _nouns(example for example in examples if not quotas.limiting(example.source))
        allowed = needed * min(quotas.percents.values(), default=100) // 100
        return max(needed - len(_nouns(examples)), needed - allowed - len(outside))

    def _reading_list(self, nouns: list[str]) -> deque[tuple[str, int]]:
        """Nouns that offer a choice of sentences come first, and otherwise chance decides."""
        shuffled = self.chance.sample(sorted(nouns), len(nouns))
        shuffled.sort(key=lambda noun: -min(self._occurrences[noun], DEPTHS[1]))
        return deque(
            (noun, depth)
            for read, depth in zip((0, *DEPTHS), DEPTHS, strict=False)
            for noun in shuffled
            if self._occurrences[noun] > read
        )


def is_good(example: Example) -> bool:
    return example.marked_good or example.score >= GOOD_SCORE


def nouns_needed(plan: Iterable[Edge]) -> Mapping[int, int]:
    return Counter(sense for edge in plan for sense in edge)


def _nouns(examples: Iterable[Example]) -> set[str]:
    return {example.usage.noun for example in examples}
