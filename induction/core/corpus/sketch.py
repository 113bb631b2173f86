"""A word sketch: a word's strongest collocates in each of its relations."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from induction.core.corpus.collocates import (
    MODIFIES,
    Collocate,
    log_dice,
    relation_label,
)
from induction.core.corpus.joined import JoinedIndex
from induction.core.corpus.parts_of_speech import is_adjective
from induction.core.corpus.storage import StoredStrings, load_array

_CONSIDERED = 1.5
"""Spellings considered for each collocate that is asked for."""


class SketchRow(NamedTuple):
    """A collocate, with the count and the strength of its phrase with the word."""

    collocate: Collocate
    usages: int
    log_dice: float


class SketchRelation(NamedTuple):
    """A relation, the number of a word's usages in it, and its best collocates if asked for."""

    relation: str
    usages: int
    rows: list[SketchRow]

    @property
    def label(self) -> str:
        """Its heading, in the reader's language."""
        return relation_label(self.relation)


class WordSketch:
    """Ranks a word's collocates in arrays, and reads and joins the spellings of the best only."""

    def __init__(self, index: JoinedIndex, word: str) -> None:
        self._index, self._word = index, word
        self._collocates = StoredStrings(index.tables, "nouns")
        spellings = index.adjective_spellings(word)
        self._freq = sum(spellings.values())
        columns, counts = zip(*map(index.pairs.row, spellings or [word]), strict=True)
        self._columns, places = np.unique(np.concatenate(columns), return_inverse=True)
        self._counts = np.bincount(places, np.concatenate(counts)).astype(np.int64)
        self._collocate_freq = load_array(index.tables, "noun_freq")
        self._spans = dict(self._relation_spans())

    def relations(self) -> dict[str, int]:
        """The number of the word's usages in each relation, the largest first."""
        sizes = {name: int(self._counts[span].sum()) for name, span in self._spans.items()}
        return dict(sorted(sizes.items(), key=lambda size: -size[1]))

    def rows(self, relation: str, limit: int, *, by_count: bool = False) -> list[SketchRow]:
        """A relation's collocates by logDice or by count, each in all its spellings.

        logDice overrates a rare collocate that occurs once, so those come last.
        """
        index, span = self._index, self._spans.get(relation, slice(0))
        columns, counts = self._columns[span], self._counts[span]
        dice = counts / (self._freq + self._collocate_freq[columns])
        best = _highest(dice + (counts if by_count else counts > 1), int(_CONSIDERED * limit))
        considered = index.spellings.distinct(self._collocates[at] for at in columns[best].tolist())
        rows = []
        for collocate, count in index.pairs.among(self._word, considered).items():
            [(usual, freq)] = index.spellings.joined(index.noun_spellings(collocate)).items()
            rows.append(SketchRow(Collocate.parse(usual), count, log_dice(count, self._freq, freq)))

        def rank(row: SketchRow) -> tuple[int, float, Collocate]:
            return -(row.usages if by_count else row.usages > 1), -row.log_dice, row.collocate

        return sorted(rows, key=rank)[:limit]

    def _relation_spans(self) -> Iterator[tuple[str, slice]]:
        """Collocates are sorted by their strings, so those of one relation stand together."""
        start = 0
        while start < len(self._columns):
            if is_adjective(self._index.pos):
                relation, prefix = MODIFIES, ""
            else:
                relation = Collocate.parse(self._collocates[self._columns[start]]).relation
                prefix = str(Collocate(relation, ""))
            end = bisect_left(self._columns.data, self._collocates.beginning_with(prefix).stop)
            yield relation, slice(start, end)
            start = end


def _highest(scores: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """The places of the highest scores. Of equal ones, the first are taken."""
    floor = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    places = np.flatnonzero(scores >= floor)
    return places[np.argsort(-scores[places], kind="stable")[:count]]
