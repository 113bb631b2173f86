"""What an index tells without opening its text: how often words and pairs occur."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from induction.core.corpus.folder import IndexFolder
from induction.core.corpus.pair_table import PairTable
from induction.core.corpus.storage import Strings

if TYPE_CHECKING:
    from induction.core.corpus.counts import Counts


class Frequencies(IndexFolder):
    """Words are lemma keys (`huwic_base.words.word_key`)."""

    @cached_property
    def pairs(self) -> PairTable:
        return PairTable(self.folder)

    def counts(self) -> "Counts":
        from scipy.sparse import csr_array

        from induction.core.corpus.counts import Counts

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
        """C(a), which is 0 for a word that was not seen."""
        return self._freq(words, self._strings("adjectives"), self._array("adjective_freq"))

    def noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """C(n), which is 0 for a word that was not seen."""
        return self._freq(words, self._strings("nouns"), self._array("noun_freq"))

    def proper_noun_freq(self, words: Iterable[str]) -> dict[str, int]:
        """Tokens tagged as proper nouns, in the tagsets that tell them from common ones."""
        return self._freq(words, self._strings("names"), self._array("name_freq"))

    @staticmethod
    def _freq(words: Iterable[str], known: Strings, freq: NDArray[Any]) -> dict[str, int]:
        places = {word: known.find(word) for word in words}
        return {word: 0 if place is None else int(freq[place]) for word, place in places.items()}

    def pair_counts(self, adjectives: Iterable[str]) -> dict[str, dict[str, int]]:
        """Each adjective's nouns, in code-point order, with C(a,n)."""
        return {adjective: self.pairs.nouns_of(adjective) for adjective in adjectives}

    def capitalised_share(self, adjectives: Iterable[str]) -> dict[str, float]:
        """Among each adjective's tokens that do not open a sentence; 0 if there are none."""
        shares = {}
        for adjective in adjectives:
            place = self._strings("adjectives").find(adjective)
            capitals, inner = (0, 0) if place is None else self._array("adjective_capitals")[place]
            shares[adjective] = float(capitals / inner) if inner else 0.0
        return shares

    def commonest_adjectives(self, limit: int) -> dict[str, int]:
        freq = self._array("adjective_freq")
        places = np.argsort(-freq, kind="stable")[:limit].tolist()
        return {self._strings("adjectives")[place]: int(freq[place]) for place in places}

    def frequency_list(self, pos: str, *, limit: int | None = None) -> dict[str, int]:
        """The lemmas of a universal part of speech in all their forms, commonest first."""
        import polars as pl

        lemmas = pl.scan_parquet(self.folder / "lemmas.parquet", glob=False).filter(pos=pos)
        ranked = lemmas.sort("count", "lemma", descending=[True, False]).slice(0, limit)
        return dict(ranked.select("lemma", "count").collect().iter_rows())
