"""C(a,n) for the few pairs that are asked about, at the same cost in a corpus of any size."""

from bisect import bisect_left
from functools import cache
from pathlib import Path

import numpy as np

from induction.core.corpus.storage import Strings, load_array


class PairTable:
    """Reads an index's files in place, and remembers where it has found words."""

    def __init__(self, folder: Path) -> None:
        self._nouns = Strings(folder, "nouns")
        self._row_of = cache(Strings(folder, "adjectives").find)
        self._column_of = cache(self._nouns.find)
        # One number is read from a memoryview several times faster than from an array.
        self._rows = load_array(folder, "pair_rows").data
        self._columns = load_array(folder, "pair_nouns").data
        self._starts = load_array(folder, "pair_starts").data

    def span(self, adjective: str, noun: str | None = None) -> tuple[int, int]:
        """The range of pair types that have these words."""
        row = self._row_of(adjective)
        if row is None:
            return 0, 0
        first, end = self._rows[row], self._rows[row + 1]
        if noun is None:
            return first, end
        column = self._column_of(noun)
        place = end if column is None else bisect_left(self._columns, column, first, end)
        return (place, place + 1) if place < end and self._columns[place] == column else (0, 0)

    def count(self, adjective: str, noun: str) -> int:
        first, end = self.span(adjective, noun)
        return self._starts[end] - self._starts[first]

    def commonest(self, adjective: str, limit: int) -> dict[str, int]:
        """Its nouns with their counts. Ties are in code-point order."""
        first, end = self.span(adjective)
        counts = np.diff(self._starts[first : end + 1])
        places = np.argsort(-counts, kind="stable")[:limit]
        nouns = (self._nouns[self._columns[first + place]] for place in places.tolist())
        return dict(zip(nouns, counts[places].tolist(), strict=True))
