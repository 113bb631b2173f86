"""How often words and phrases occur: what an index tells without opening its text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from induction.core.corpus.folder import IndexFolder
from induction.core.corpus.pair_table import PairTable
from induction.core.corpus.spellings import usual_spellings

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

    def with_spellings_joined(self, language: str) -> "Counts":
        """The same counts, with each word's spellings added up under its usual one."""
        adjectives, by_adjective = _joining(self.adjectives, self.adjective_freq, language)
        nouns, by_noun = _joining(self.nouns, self.noun_freq, language)
        pairs = (by_adjective @ self.pairs @ by_noun.T).tocsr().sorted_indices()
        return Counts(
            adjectives, nouns, by_adjective @ self.adjective_freq, by_noun @ self.noun_freq, pairs
        )


def _joining(
    lemmas: list[str], freq: NDArray[np.int64], language: str
) -> tuple[list[str], "csr_array"]:
    """The usual spellings in order, and the matrix that adds each lemma to its word's row."""
    from scipy.sparse import csr_array

    usual = usual_spellings(dict(zip(lemmas, freq.tolist(), strict=True)), language)
    words = [lemma for lemma in lemmas if usual[lemma] == lemma]
    row_of = {word: row for row, word in enumerate(words)}
    cells = [row_of[usual[lemma]] for lemma in lemmas], range(len(lemmas))
    return words, csr_array((np.ones_like(freq), cells), shape=(len(words), len(lemmas)))


class IndexCounts(IndexFolder):
    """The counts of an index. Words are given as lemma keys (`huwic_base.words.word_key`)."""

    @cached_property
    def pairs(self) -> PairTable:
        """For looking up the counts of single phrases."""
        return PairTable(self.folder)

    def counts(self) -> Counts:
        """All counts of adjectives, nouns and their phrases, loaded into memory."""
        from scipy.sparse import csr_array

        counts = np.diff(self._array("pair_starts"))
        pairs = csr_array(
            (counts, self._array("pair_nouns"), self._array("pair_rows")),
            shape=(self.figures.adjectives, self.figures.nouns),
            copy=True,
        )
        return Counts(
            adjectives=self._strings("adjectives").all(),
            nouns=self._strings("nouns").all(),
            adjective_freq=self._array("adjective_freq").copy(),
            noun_freq=self._array("noun_freq").copy(),
            pairs=pairs,
        )

    def adjective_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as an adjective, C(a). It is 0 for a word that was not seen."""
        return self._freq(words, "adjectives", "adjective_freq")

    def noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as a noun, C(n). It is 0 for a word that was not seen."""
        return self._freq(words, "nouns", "noun_freq")

    def proper_noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Each word's frequency as a proper noun, in the tagsets that mark those."""
        return self._freq(words, "names", "name_freq")

    def _freq(self, words: Iterable[str], strings: str, array: str) -> dict[str, int]:
        known, freq = self._strings(strings), self._array(array)
        places = {word: known.find(word) for word in words}
        return {word: 0 if place is None else int(freq[place]) for word, place in places.items()}

    def pair_counts(self, adjectives: Iterable[str]) -> dict[str, dict[str, int]]:
        """Each adjective's nouns, in code-point order, with C(a,n)."""
        return {adjective: self.pairs.nouns_of(adjective) for adjective in adjectives}

    def capitalised_share(self, adjectives: Iterable[str]) -> dict[str, float]:
        """For each adjective, the share of capitalised tokens among those that open no sentence."""
        shares = {}
        for adjective in adjectives:
            place = self._strings("adjectives").find(adjective)
            capitals, inner = (0, 0) if place is None else self._array("adjective_capitals")[place]
            shares[adjective] = float(capitals / inner) if inner else 0.0
        return shares

    def commonest_adjectives(self, limit: int) -> dict[str, int]:
        """Up to `limit` adjectives with their frequencies, the commonest first."""
        freq = self._array("adjective_freq")
        places = np.argsort(-freq, kind="stable")[:limit].tolist()
        return {self._strings("adjectives")[place]: int(freq[place]) for place in places}

    def frequency_list(self, pos: str, *, limit: int | None = None) -> dict[str, int]:
        """The lemmas of a universal part of speech in all their forms, commonest first."""
        import polars as pl

        lemmas = pl.scan_parquet(self.folder / "lemmas.parquet", glob=False).filter(pos=pos)
        ranked = lemmas.sort("count", "lemma", descending=[True, False]).slice(0, limit)
        return dict(ranked.select("lemma", "count").collect().iter_rows())
