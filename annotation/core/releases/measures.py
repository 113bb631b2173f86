"""What can be seen of a pair without understanding it. Each measure makes one shortcut."""

import string
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from sys import intern

import numpy as np

from annotation.core.agreement.coefficients import Array
from annotation.core.formats.records import UsageRecord
from huwic_base.words import word_key
from induction.core.classes.collocate_space import CollocateSpace
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.index import CorpusIndex
from induction.core.vectors.store import Lookup, unit_rows

_PUNCTUATION = string.punctuation + "„“”‘’«»–—…"
_PAIRS_AT_ONCE = 2_000


@dataclass(frozen=True)
class MeasureSources:
    """What the measures need besides the items. Without its source, a measure covers no item."""

    similarities: Mapping[int, float] = field(default_factory=dict)
    """The collocates' cosine as the draw recorded it, by the item's id."""
    space: CollocateSpace | None = None
    """Gives that cosine for the other items."""
    lookup: Lookup | None = None
    """Gives words' vectors."""
    corpora: Sequence[CorpusIndex] = ()
    same_case: Mapping[int, bool] = field(default_factory=dict)
    """Whether both usages have one grammatical case, by the item's id."""


class PairMeasures:
    """Measures the pairs of one part of speech as they stream past, and keeps only numbers."""

    def __init__(self, sources: MeasureSources) -> None:
        self._sources = sources
        self._word_numbers: dict[str, int] = defaultdict(count().__next__)
        self._token_numbers: dict[str, int] = defaultdict(count().__next__)
        self._words, self._tokens, self._sentence_ends = array("q"), array("i"), array("q", [0])
        self._collocates: list[str] = []
        """The two of the first pair, then those of the second, and so on."""
        self._rows = array("d")

    def add(self, item_id: int, lemma: str, usages: Sequence[UsageRecord]) -> None:
        """Measure one more pair."""
        first, second = usages
        tokens = first.text.lower().split(), second.text.lower().split()
        self._words.append(self._word_numbers[word_key(lemma)])
        self._collocates += intern(first.noun), intern(second.noun)
        self._rows.extend(
            (
                self._sources.similarities.get(item_id, np.nan),
                _relation(first) == _relation(second) if first.noun and second.noun else np.nan,
                self._sources.same_case.get(item_id, np.nan),
                _form(first) == _form(second),
                word_overlap(*tokens),
                len(first.text) + len(second.text),
                (first.corpus, first.source) == (second.corpus, second.source),
            )
        )
        if self._sources.lookup:
            for sentence in tokens:
                self._tokens.extend(map(self._token_numbers.__getitem__, sentence))
                self._sentence_ends.append(len(self._tokens))

    def words(self) -> Array:
        """Each pair's word, as a number."""
        return np.array(self._words)

    def by_shortcut(self) -> dict[str, Array]:
        """Each pair's value for each shortcut, or NaN where it is not known."""
        recorded, relation, case, form, overlap, length, source = np.reshape(self._rows, (-1, 7)).T
        return {
            "collocate_similarity": np.where(np.isnan(recorded), self._in_space(), recorded),
            "noun_similarity": self._in_vectors(),
            "relation": relation,
            "case": case,
            "word_form": form,
            "word_overlap": overlap,
            "sentence_similarity": self._sentence_cosines(),
            "length": length,
            "source": source,
            "frequency": self._log_frequencies(),
        }

    def _in_space(self) -> Array:
        if (space := self._sources.space) is None:
            return self._unknown()
        known = [each for each in set(self._collocates) if each in space.column_of]
        return self._cosines_of(self._collocates, known, space.vectors[space.columns(known)])

    def _in_vectors(self) -> Array:
        if (lookup := self._sources.lookup) is None:
            return self._unknown()
        lemmas = [split_relation(collocate)[1] for collocate in self._collocates]
        return self._cosines_of(lemmas, *lookup(set(lemmas) - {""}))

    def _cosines_of(self, words: list[str], known: list[str], vectors: Array) -> Array:
        rows = _rows_of(words, known)
        return self._sum_cosines(rows, np.arange(len(rows) + 1), vectors)

    def _sentence_cosines(self) -> Array:
        if (lookup := self._sources.lookup) is None:
            return self._unknown()
        bare = [token.strip(_PUNCTUATION) for token in self._token_numbers]
        known, vectors = lookup(set(bare) - {""})
        rows = _rows_of(bare, known)[np.asarray(self._tokens)]
        return self._sum_cosines(rows, np.asarray(self._sentence_ends), vectors)

    def _sum_cosines(self, rows: Array, ends: Array, vectors: Array) -> Array:
        """The cosine of each pair's two sums of vectors. `ends` cuts `rows` into those sums."""
        from scipy.sparse import csr_array

        cosines = self._unknown()
        if not len(vectors):
            return cosines
        weights = (rows >= 0).astype(np.float32)
        terms = csr_array((weights, rows.clip(0), ends), shape=(len(ends) - 1, len(vectors)))
        for start in range(0, len(cosines), _PAIRS_AT_ONCE):
            end = start + _PAIRS_AT_ONCE
            sums = unit_rows(terms[2 * start : 2 * end] @ vectors)
            first, second = sums[::2], sums[1::2]
            known = first.any(axis=1) & second.any(axis=1)
            cosines[start:end] = np.where(known, np.einsum("ij,ij->i", first, second), np.nan)
        return cosines.round(5)

    def _log_frequencies(self) -> Array:
        if not self._sources.corpora:
            return self._unknown()
        counts = [corpus.adjective_freq(self._word_numbers) for corpus in self._sources.corpora]
        totals = [sum(each[word] for each in counts) for word in self._word_numbers]
        return np.asarray(np.log1p(totals)[self.words()])

    def _unknown(self) -> Array:
        return np.full(len(self._words), np.nan)


def word_overlap(first: Iterable[str], second: Iterable[str]) -> float:
    """The share of two sentences' words that both have (Jaccard's index).

    >>> word_overlap(["a", "szép", "ház"], ["a", "szép", "kert"])
    0.5
    """
    words, others = set(first), set(second)
    shared = len(words & others)
    return shared / (len(words) + len(others) - shared)


def _relation(usage: UsageRecord) -> str:
    return split_relation(usage.noun)[0]


def _form(usage: UsageRecord) -> str:
    return usage.text[usage.start : usage.end].lower()


def _rows_of(words: Iterable[str], known: Iterable[str]) -> Array:
    """Each word's place among the known ones, or -1."""
    row_of = {word: row for row, word in enumerate(known)}
    return np.array([row_of.get(word, -1) for word in words], np.int32)
