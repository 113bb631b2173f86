"""How often words and phrases occur: what an index tells without opening its text."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.folder import IndexFolder
from induction.core.corpus.pair_table import PairTable
from induction.core.corpus.spellings import Spellings, spelling_key, usual_spellings
from induction.core.corpus.storage import StoredStrings, load_array

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Counts:
    """C(a), C(n) and C(a,n) of one corpus. Both word lists are in code-point order."""

    adjectives: list[str]
    nouns: list[str]
    adjective_freq: NDArray[np.int64]
    noun_freq: NDArray[np.int64]
    pairs: "csr_array"
    """C(a,n), with a row for each adjective and a column for each noun."""
    pos: str = ADJECTIVE
    """That of the rows. For nouns and verbs, the columns are collocates with their relations."""

    def with_spellings_joined(self, language: str) -> "Counts":
        """The same counts, with each word's spellings added up under its usual one."""
        adjectives, by_adjective = _joining(self.adjectives, self.adjective_freq, language)
        nouns, by_noun = _joining(self.nouns, self.noun_freq, language)
        pairs = (by_adjective @ self.pairs @ by_noun.T).tocsr().sorted_indices()
        freq = by_adjective @ self.adjective_freq, by_noun @ self.noun_freq
        return Counts(adjectives, nouns, *freq, pairs, self.pos)


def _joining(
    lemmas: list[str], freq: NDArray[np.int64], language: str
) -> tuple[list[str], "csr_array"]:
    """The usual spellings in order, and the matrix that adds each lemma to its word's row."""
    import polars as pl
    from scipy.sparse import csr_array

    # Of a million lemmas, few share their word with another. Only those go into dicts.
    keys = pl.Series([spelling_key(lemma, language) for lemma in lemmas], dtype=pl.String)
    varied = {lemmas[place]: place for place in keys.is_duplicated().arg_true().to_list()}
    usual = usual_spellings({lemma: int(freq[at]) for lemma, at in varied.items()}, language)
    places = np.arange(len(lemmas))
    usual_places = places.copy()
    usual_places[list(varied.values())] = [varied[usual[lemma]] for lemma in varied]
    is_usual = usual_places == places
    words = list(compress(lemmas, is_usual.tolist()))
    cells = (is_usual.cumsum() - 1)[usual_places], places
    return words, csr_array((np.ones_like(freq), cells), shape=(len(words), len(lemmas)))


class IndexCounts(IndexFolder):
    """The counts of an index. Words are given as lemma keys (`huwic_base.words.word_key`)."""

    pos = ADJECTIVE
    """The part of speech of the words that are counted."""

    @property
    def tables(self) -> Path:
        """The folder that has the counts and usages of those words."""
        return self.folder

    @cached_property
    def _table(self) -> Callable[[str], NDArray[Any]]:
        return cache(partial(load_array, self.tables))

    @cached_property
    def _words(self) -> Callable[[str], StoredStrings]:
        return cache(partial(StoredStrings, self.tables))

    @cached_property
    def pairs(self) -> PairTable:
        """For looking up the counts of single phrases."""
        return PairTable(self.tables)

    def counts(self) -> Counts:
        """All counts of adjectives, nouns and their phrases, loaded into memory."""
        from scipy.sparse import csr_array

        counts = np.diff(self._table("pair_starts"))
        pairs = csr_array(
            (counts, self._table("pair_nouns"), self._table("pair_rows")),
            shape=(self.figures.adjectives, self.figures.nouns),
            copy=True,
        )
        return Counts(
            adjectives=self._words("adjectives").all(),
            nouns=self._words("nouns").all(),
            adjective_freq=self._table("adjective_freq").copy(),
            noun_freq=self._table("noun_freq").copy(),
            pairs=pairs,
            pos=self.pos,
        )

    def adjective_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as an adjective, C(a). It is 0 for a word that was not seen."""
        return _freq(words, self._words("adjectives"), self._table("adjective_freq"))

    def noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as a noun, C(n). It is 0 for a word that was not seen."""
        return _freq(words, self._words("nouns"), self._table("noun_freq"))

    def proper_noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as a proper noun, in the tagsets that mark those."""
        return _freq(words, self._strings("names"), self._array("name_freq"))

    def pair_counts(self, adjectives: Iterable[str]) -> dict[str, dict[str, int]]:
        """Each adjective's nouns, in code-point order, with C(a,n)."""
        return {adjective: self.pairs.nouns_of(adjective) for adjective in adjectives}

    def capitalised_share(self, adjectives: Iterable[str]) -> dict[str, float]:
        """For each adjective, the share of capitalised tokens among those that open no sentence."""
        shares = {}
        for adjective in adjectives:
            place = self._words("adjectives").find(adjective)
            capitals, inner = (0, 0) if place is None else self._table("adjective_capitals")[place]
            shares[adjective] = float(capitals / inner) if inner else 0.0
        return shares

    def commonest_adjectives(self, limit: int) -> dict[str, int]:
        """Up to `limit` adjectives with their frequencies, the commonest first."""
        freq = self._table("adjective_freq")
        places = np.argsort(-freq, kind="stable")[:limit].tolist()
        return {self._words("adjectives")[place]: int(freq[place]) for place in places}

    def frequency_list(self, pos: str, *, limit: int | None = None) -> dict[str, int]:
        """The lemmas of a universal part of speech in all their forms, commonest first."""
        import polars as pl

        lemmas = pl.scan_parquet(self.folder / "lemmas.parquet", glob=False).filter(pos=pos)
        ranked = lemmas.sort("count", "lemma", descending=[True, False]).slice(0, limit)
        return dict(ranked.select("lemma", "count").collect().iter_rows())

    def lemma_spellings(
        self, pos: str, words: Iterable[str], spellings: Spellings
    ) -> dict[str, list[str]]:
        """Each word's spellings among the lemmas of a universal part of speech."""
        import polars as pl

        table = pl.scan_parquet(self.folder / "lemmas.parquet", glob=False).filter(pos=pos)
        lemmas = table.select("lemma").collect().to_series().sort()

        def following(text: str) -> str:
            place = bisect_left(lemmas, text)
            return str(lemmas[place]) if place < len(lemmas) else ""

        return {word: spellings.found(word, following) for word in words}


def _freq(words: Iterable[str], known: StoredStrings, freq: NDArray[np.int64]) -> dict[str, int]:
    places = {word: known.find(word) for word in words}
    return {word: 0 if place is None else int(freq[place]) for word, place in places.items()}
