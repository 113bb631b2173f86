"""Quick operations on the large polars tables of an import."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.words import word_key

Rows = NDArray[np.intp]


def distinct_rows(table: pl.DataFrame, rows: Rows) -> tuple[pl.DataFrame, NDArray[np.uint32]]:
    """Takes ascending row numbers. Gives those rows without repeats, and each one's new number.

    Rows are compared by a 64-bit hash, at a tenth of the cost of comparing their strings.
    A block has a collision about once in a hundred million.
    """
    first = _first_equal(table.hash_rows().to_numpy()[rows])
    is_first = first == np.arange(len(rows), dtype=np.uint32)
    places = np.cumsum(is_first, dtype=np.uint32) - np.uint32(1)
    is_kept = np.zeros(table.height, bool)
    is_kept[rows[is_first]] = True
    return table.filter(is_kept), places.take(first)


def _first_equal(hashes: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """Where each hash first occurs. Three times as fast as grouping or sorting them.

    Each slot of a hash table keeps the earliest position that maps to it. The few hashes that
    find another in their slot are looked up again, in a smaller table.

    >>> _first_equal(np.array([7, 2, 7, 12, 2], np.uint64)).tolist()
    [0, 1, 0, 3, 1]
    """
    size = len(hashes)
    slots = (hashes % np.uint64(size or 1)).view(np.int64)
    earliest = np.full(size, size, np.uint32)
    np.minimum.at(earliest, slots, np.arange(size, dtype=np.uint32))
    first = earliest.take(slots)
    if len(displaced := np.flatnonzero(hashes.take(first) != hashes)):
        first[displaced] = displaced[_first_equal(hashes[displaced])]
    return first


def rewritten(table: pl.DataFrame, column: str, sign: str, change: pl.Expr) -> pl.DataFrame:
    """The table with `change` made in the column. For speed, only cells with `sign` are tried."""
    rows = table[column].str.contains(sign, literal=True).arg_true()
    if rows.is_empty():
        return table
    changed = table.select(column)[rows].select(change).to_series()
    return table.with_columns(table[column].scatter(rows, changed))


def where(table: pl.DataFrame, condition: pl.Expr) -> NDArray[np.bool_]:
    """For each row of the table, whether the condition holds. Null counts as false."""
    return table.select(condition.fill_null(False)).to_series().to_numpy()


def word_keys(lemmas: pl.Series) -> pl.Series:
    """The `word_key` of each lemma. Below U+0300 nothing composes, so lower case is enough."""
    keys = lemmas.str.to_lowercase()
    unusual = keys.str.contains(r"[^\x00-\u02ff]").arg_true()
    composed = [word_key(lemma) for lemma in lemmas.gather(unusual)]
    return keys.scatter(unusual, composed) if composed else keys
