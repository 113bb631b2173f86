"""What pairs are drawn for: words and their accepted senses.

An "adjective" may be a noun or a verb here, and its "nouns" are then collocates with a relation.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

from annotation.core.pairs.duplicates import UsedSentences, Wording
from annotation.core.pairs.matching import Edge
from annotation.core.senses.sample import name_from_words
from induction.core.corpus.usages import Address

UNKNOWN_CONFIDENCE = 0.5
_PRIOR_ITEMS = 2


class SenseToPair(NamedTuple):
    """An accepted sense, with the nouns that show it."""

    id: str
    words: Sequence[str]
    """The adjective and its near-synonyms."""
    nouns: Sequence[str]
    gloss: str = ""


class MarkedSentence(NamedTuple):
    """A sentence that a linguist marked as good or bad for a phrase."""

    corpus: str
    address: Address
    noun: str
    good: bool
    text: str = ""


class BadSentences:
    """Those that a linguist marked bad, wherever they or their near-duplicates stand."""

    def __init__(self, marks: Iterable[MarkedSentence]) -> None:
        bad = [mark for mark in marks if not mark.good]
        self._places = {(mark.corpus, mark.address) for mark in bad}
        self._wordings = UsedSentences(mark.text for mark in bad if mark.text)

    def include(self, corpus: str, address: Address, text: str) -> bool:
        """Whether the sentence is one of them."""
        if not self._places:
            return False
        return (corpus, address) in self._places or Wording(text) in self._wordings


@dataclass(frozen=True)
class AdjectiveToPair:
    """An adjective with its accepted senses, as an inventory has it."""

    lemma: str
    senses: Sequence[SenseToPair]
    suspended: frozenset[frozenset[str]] = frozenset()
    """Pairs of sense ids that may not be called different."""
    confidences: Mapping[frozenset[str], float] = field(default_factory=dict)
    """How surely two senses differ, from 0 to 1, where that is known."""
    marks: Sequence[MarkedSentence] = ()
    method: str = ""
    rank: int | None = None

    def distinctions(self) -> dict[Edge, float]:
        """The confidence of each two senses that may be called different, by their places."""
        return {
            (a, b): self.confidences.get(ids, UNKNOWN_CONFIDENCE)
            for (a, first), (b, second) in combinations(enumerate(self.senses), 2)
            if (ids := frozenset((first.id, second.id))) not in self.suspended
        }

    def describe(self, edge: Edge) -> str:
        """In words, the sense or the two senses at these places in `senses`.

        >>> sharp = SenseToPair("1", ["éles", "hegyes"], ["kés"])
        >>> AdjectiveToPair("éles", [sharp, SenseToPair("2", [], ["ész"], "keen")]).describe((0, 1))
        '1. hegyes | 2. keen'
        """
        senses = (self.senses[sense] for sense in sorted(set(edge)))
        return " | ".join(f"{sense.id}. {self._name_of(sense)}" for sense in senses)

    def _name_of(self, sense: SenseToPair) -> str:
        others = [each for each in sense.words if each != self.lemma]
        return sense.gloss or name_from_words(others, sense.nouns)


def sense_in(distinction: str, sense: str) -> str:
    """A usage's part of what `AdjectiveToPair.describe` gave, or else its sense as it is.

    >>> sense_in("1. hegyes | 12. keen | quick", "12"), sense_in("lake | sea", "sea")
    ('12. keen | quick', 'sea')
    """
    parts = re.split(r" \| (?=\d+\. )", distinction)
    return next((part for part in parts if part.startswith(f"{sense}. ")), sense)


def phrase_speller(
    adjectives: Iterable[AdjectiveToPair], key: Callable[[str], str]
) -> Callable[[str, str], tuple[str, str]]:
    """A function that gives an item's phrase in the spelling that these adjectives now have."""
    phrases = {
        (key(adjective.lemma), key(noun)): (adjective.lemma, noun)
        for adjective in adjectives
        for sense in adjective.senses
        for noun in sense.nouns
    }
    return lambda lemma, noun: phrases.get((key(lemma), key(noun)), (lemma, noun))


def related_adjectives(
    adjectives: Sequence[AdjectiveToPair], key: Callable[[str], str] = str
) -> dict[str, list[str]]:
    """For each adjective's lemma, its near-synonyms that also have a noun of that sense.

    A system that has seen the one has all but seen the other, so they belong in one split. Words
    with the same `key` are one word.
    """
    nouns: defaultdict[str, set[str]] = defaultdict(set)
    for adjective in adjectives:
        nouns[key(adjective.lemma)] |= {key(n) for sense in adjective.senses for n in sense.nouns}
    return {
        adjective.lemma: sorted(
            {
                other
                for sense in adjective.senses
                for other in sense.words
                if other != adjective.lemma
                and not nouns[key(other)].isdisjoint(map(key, sense.nouns))
            }
        )
        for adjective in adjectives
    }


def with_updated_confidences(
    adjectives: Iterable[AdjectiveToPair], verdicts: Iterable[tuple[str, frozenset[str], bool]]
) -> list[AdjectiveToPair]:
    """The adjectives, with their confidences moved towards what annotators found.

    A verdict is a lemma, the ids of two senses, and whether an item found them different. The
    confidence that they had before weighs as much as two items.
    """
    found: dict[str, dict[frozenset[str], list[bool]]] = defaultdict(lambda: defaultdict(list))
    for lemma, senses, differ in verdicts:
        found[lemma][senses].append(differ)
    updated = []
    for adjective in adjectives:
        confidences = dict(adjective.confidences)
        for senses, results in found[adjective.lemma].items():
            prior = _PRIOR_ITEMS * confidences.get(senses, UNKNOWN_CONFIDENCE)
            confidences[senses] = (prior + sum(results)) / (_PRIOR_ITEMS + len(results))
        updated.append(replace(adjective, confidences=confidences))
    return updated
