"""What pairs are drawn for: words and their accepted senses."""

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
    """An accepted sense, with the collocates that show it."""

    id: str
    words: Sequence[str]
    """The word and its near-synonyms."""
    collocates: Sequence[str]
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
class WordToPair:
    """A word with its accepted senses, as an inventory has it."""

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
        >>> WordToPair("éles", [sharp, SenseToPair("2", [], ["ész"], "keen")]).describe((0, 1))
        '1. hegyes | 2. keen'
        """
        senses = (self.senses[sense] for sense in sorted(set(edge)))
        return " | ".join(f"{sense.id}. {self._name_of(sense)}" for sense in senses)

    def _name_of(self, sense: SenseToPair) -> str:
        others = [each for each in sense.words if each != self.lemma]
        return sense.gloss or name_from_words(others, sense.collocates)


def sense_in(distinction: str, sense: str) -> str:
    """A usage's part of what `WordToPair.describe` gave, or else its sense as it is.

    >>> sense_in("1. hegyes | 12. keen | quick", "12"), sense_in("lake | sea", "sea")
    ('12. keen | quick', 'sea')
    """
    parts = re.split(r" \| (?=\d+\. )", distinction)
    return next((part for part in parts if part.startswith(f"{sense}. ")), sense)


def phrase_speller(
    words: Iterable[WordToPair], key: Callable[[str], str]
) -> Callable[[str, str], tuple[str, str]]:
    """A function that gives an item's phrase in the spelling that these words now have."""
    phrases = {
        (key(word.lemma), key(collocate)): (word.lemma, collocate)
        for word in words
        for sense in word.senses
        for collocate in sense.collocates
    }
    return lambda lemma, collocate: phrases.get((key(lemma), key(collocate)), (lemma, collocate))


def related_words(
    words: Sequence[WordToPair], key: Callable[[str], str] = str
) -> dict[str, list[str]]:
    """For each word's lemma, its near-synonyms that also have a collocate of that sense.

    A system that has seen the one has all but seen the other, so they belong in one split. Words
    with the same `key` are one word.
    """
    collocates: defaultdict[str, set[str]] = defaultdict(set)
    for word in words:
        collocates[key(word.lemma)] |= {key(c) for sense in word.senses for c in sense.collocates}
    return {
        word.lemma: sorted(
            {
                other
                for sense in word.senses
                for other in sense.words
                if other != word.lemma
                and not collocates[key(other)].isdisjoint(map(key, sense.collocates))
            }
        )
        for word in words
    }


def with_updated_confidences(
    words: Iterable[WordToPair], verdicts: Iterable[tuple[str, frozenset[str], bool]]
) -> list[WordToPair]:
    """The words, with their confidences moved towards what annotators found.

    A verdict is a lemma, the ids of two senses, and whether an item found them different. The
    confidence that they had before weighs as much as two items.
    """
    found: dict[str, dict[frozenset[str], list[bool]]] = defaultdict(lambda: defaultdict(list))
    for lemma, senses, differ in verdicts:
        found[lemma][senses].append(differ)
    updated = []
    for word in words:
        confidences = dict(word.confidences)
        for senses, results in found[word.lemma].items():
            prior = _PRIOR_ITEMS * confidences.get(senses, UNKNOWN_CONFIDENCE)
            confidences[senses] = (prior + sum(results)) / (_PRIOR_ITEMS + len(results))
        updated.append(replace(word, confidences=confidences))
    return updated
