"""C(a,n) for the few pairs that are asked about, at the same cost in a corpus of any size."""

from bisect import bisect_left
from collections.abc import Iterable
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

    def among(self, adjective: str, nouns: Iterable[str]) -> dict[str, int]:
        """Those of the nouns that it occurs with, and how often."""
        first, end = self._span(adjective)
        columns, found = self._columns, {}
        for noun in nouns if first < end else ():
            if (column := self._column_of(noun)) is not None:
                place = bisect_left(columns, column, first, end)
                if place < end and columns[place] == column:
                    found[noun] = self._starts[place + 1] - self._starts[place]
        return found

    def commonest(self, adjective: str, limit: int) -> dict[str, int]:
        """Its nouns with their counts. Ties are in code-point order."""
        first, end = self._span(adjective)
        counts = np.diff(self._starts[first : end + 1])
        places = np.argsort(-counts, kind="stable")[:limit]
        nouns = (self._nouns[self._columns[first + place]] for place in places.tolist())
        return dict(zip(nouns, counts[places].tolist(), strict=True))

    def _span(self, adjective: str) -> tuple[int, int]:
        """The range of its pair types."""
        row = self._row_of(adjective)
        return (0, 0) if row is None else (self._rows[row], self._rows[row + 1])
