"""C(a,n) for the few pairs that are asked about, at the same cost in a corpus of any size."""

from bisect import bisect_left
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from induction.core.corpus.storage import StoredStrings, load_array


class PairTable:
    """Reads an index's files in place, and remembers where it has found words."""

    def __init__(self, folder: Path) -> None:
        self._nouns = StoredStrings(folder, "nouns")
        self._row_of = cache(StoredStrings(folder, "adjectives").find)
        self._column_of = cache(self._nouns.find)
        # One number is read from a memoryview several times faster than from an array.
        self._rows = load_array(folder, "pair_rows").data
        self._columns = load_array(folder, "pair_nouns").data
        self._starts = load_array(folder, "pair_starts").data

    def nouns_of(self, adjective: str) -> dict[str, int]:
        """All the adjective's nouns with their counts, in code-point order."""
        first, end = self._span(adjective)
        nouns = map(self._nouns.__getitem__, self._columns[first:end])
        return dict(zip(nouns, np.diff(self._starts[first : end + 1]).tolist(), strict=True))

    def commonest(self, adjective: str, limit: int) -> dict[str, int]:
        """The adjective's commonest nouns with their counts. Ties are in code-point order."""
        first, end = self._span(adjective)
        counts = np.diff(self._starts[first : end + 1])
        places = np.argsort(-counts, kind="stable")[:limit]
        nouns = (self._nouns[self._columns[first + place]] for place in places.tolist())
        return dict(zip(nouns, counts[places].tolist(), strict=True))

    def row(self, adjective: str) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The places of the adjective's nouns in the list of all nouns, and their counts."""
        first, end = self._span(adjective)
        return np.asarray(self._columns[first:end]), np.diff(self._starts[first : end + 1])

    def usage_range(self, adjective: str, noun: str | None) -> slice:
        """Where occurrences.npy lists the adjective's usages, with one noun or with any."""
        first, end = self._span(adjective)
        if noun is not None:
            place = self._place(noun, first, end)
            first, end = (0, 0) if place is None else (place, place + 1)
        return slice(self._starts[first], self._starts[end])

    def _place(self, noun: str, first: int, end: int) -> int | None:
        if (column := self._column_of(noun)) is None:
            return None
        place = bisect_left(self._columns, column, first, end)
        return place if place < end and self._columns[place] == column else None

    def _span(self, adjective: str) -> tuple[int, int]:
        """The first and the end position of the adjective's phrases."""
        row = self._row_of(adjective)
        return (0, 0) if row is None else (self._rows[row], self._rows[row + 1])
