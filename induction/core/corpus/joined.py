"""A view of a corpus in which a word's spellings are one word. The index keeps them apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import islice, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.pair_table import PairTable
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.storage import StoredStrings
from induction.core.corpus.usages import Usage

_CONSIDERED_PER_NOUN = 2


class JoinedPairTable(PairTable):
    """Adds up the counts of all the spellings of a phrase."""

    def __init__(self, folder: Path, spellings: Spellings) -> None:
        super().__init__(folder)
        self._spellings = spellings
        self.adjective_spellings = _finder(StoredStrings(folder, "adjectives"), spellings)
        self.noun_spellings = _finder(self._nouns, spellings)

    def among(self, adjective: str, nouns: Iterable[str]) -> dict[str, int]:
        """The adjective's count with each of these nouns, under the spelling that was given."""
        asked = dict.fromkeys(nouns)
        found = self.phrase_counts([adjective], asked)
        return {noun: count for noun in asked if (count := found.get((adjective, noun)))}

    def phrase_counts(
        self, adjectives: Iterable[str], nouns: Iterable[str]
    ) -> Counter[tuple[str, str]]:
        """The count of each adjective with each noun, leaving out the phrases that never occur."""
        spelt = [(noun, each) for noun in set(nouns) for each in self.noun_spellings(noun)]
        # With another type than a row's, each search would first convert the row.
        columns = np.array([self._column_of(each) for _noun, each in spelt], self._columns.format)
        found: Counter[tuple[str, str]] = Counter()
        for adjective in set(adjectives):
            for first, end in map(self._span, self.adjective_spellings(adjective)):
                search = np.asarray(self._columns[first:end]).searchsorted
                starts = np.asarray(self._starts[first : end + 1])
                # A noun that the adjective never has begins and ends at one place.
                counts = starts[search(columns, "right")] - starts[search(columns, "left")]
                for at in counts.nonzero()[0].tolist():
                    noun, _spelling = spelt[at]
                    found[adjective, noun] += counts.item(at)
        return found

    def nouns_of(self, adjective: str, known: Iterable[str] = ()) -> dict[str, int]:
        """All the adjective's nouns in code-point order, spelt as in `known` or else as usual."""
        counts = self._summed(super().nouns_of, adjective)
        return dict(sorted(self._spellings.joined(counts, known).items()))

    def commonest(self, adjective: str, limit: int, known: Iterable[str] = ()) -> dict[str, int]:
        """The commonest of `nouns_of`. Only nouns with a spelling near the top are considered."""
        near_top = partial(super().commonest, limit=_CONSIDERED_PER_NOUN * limit)
        nouns = self._spellings.joined(self._summed(near_top, adjective), known)
        ranked = Counter(self.among(adjective, sorted(nouns))).most_common()
        return dict(islice(ranked, limit))

    def usage_ranges(self, adjective: str, noun: str | None) -> Iterator[slice]:
        """The `usage_range` of each spelling of the phrase."""
        nouns = [None] if noun is None else self.noun_spellings(noun)
        for phrase in product(self.adjective_spellings(adjective), nouns):
            yield self.usage_range(*phrase)

    def _summed(self, counts_of: Callable[[str], dict[str, int]], adjective: str) -> Counter[str]:
        total: Counter[str] = Counter()
        for spelling in self.adjective_spellings(adjective):
            total.update(counts_of(spelling))
        return total


class JoinedIndex(CorpusIndex):
    """Gives the counts and usages of all a word's spellings, under the one that was asked for.

    Without `spellings`, it goes by the rules of the corpus's language.
    """

    def __init__(self, folder: Path | str, spellings: Spellings | None = None) -> None:
        super().__init__(folder)
        self.spellings = spellings or Spellings(self.language.code)

    @cached_property
    def pairs(self) -> JoinedPairTable:
        """For looking up the counts of single phrases."""
        return JoinedPairTable(self.tables, self.spellings)

    def adjective_spellings(self, word: str) -> dict[str, int]:
        """The frequency of each spelling that the word has as an adjective."""
        return super().adjective_freq(self.pairs.adjective_spellings(word))

    def noun_spellings(self, word: str) -> dict[str, int]:
        """The frequency of each spelling that the word has as a noun."""
        return super().noun_freq(self.pairs.noun_spellings(word))

    def adjective_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as an adjective, in all its spellings."""
        return {word: sum(self.adjective_spellings(word).values()) for word in words}

    def noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as a noun, in all its spellings."""
        return {word: sum(self.noun_spellings(word).values()) for word in words}

    def concordance(
        self, adjective: str, noun: str | None = None, *, offset: int = 0, limit: int = 20
    ) -> list[Usage]:
        """A page of the adjective's usages in corpus order, with one noun or with any."""
        found = super().concordance(adjective, noun, offset=offset, limit=limit)
        return [replace(usage, adjective=adjective, noun=noun or usage.noun) for usage in found]

    def usages(
        self, pairs: Iterable[tuple[str, str]], *, per_pair: int
    ) -> dict[tuple[str, str], list[Usage]]:
        """Up to `per_pair` usages of each (adjective, noun), evenly spread over the corpus."""
        return {
            (adjective, noun): [replace(usage, adjective=adjective, noun=noun) for usage in found]
            for (adjective, noun), found in super().usages(pairs, per_pair=per_pair).items()
        }

    def _numbers(self, adjective: str, noun: str | None) -> NDArray[np.int64]:
        parts = list(map(self._numbers_in, self.pairs.usage_ranges(adjective, noun)))
        if len(parts) > 1:
            return self._in_corpus_order(np.concatenate(parts))
        return parts[0] if parts else np.empty(0, np.int64)


def _finder(lemmas: StoredStrings, spellings: Spellings) -> Callable[[str], list[str]]:
    """A function that gives a word's spellings among the lemmas, and remembers them."""
    return cache(partial(spellings.found, following=lemmas.following))
