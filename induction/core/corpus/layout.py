"""How one file is to be read, and what reading a block of it gives."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class CorpusLayout:
    """A file's format, tagset and columns. Small files of one layout are read together."""

    format: str
    tagset: str
    columns: tuple[str, ...] = ()
    columns_declared: bool = False
    """The file itself names them, not the user."""
    exact_spacing: bool = False
    sentence_tags: bool = False
    """A vertical file marks its sentences with <s>."""

    @property
    def tag_columns(self) -> list[str]:
        """The names of the columns that make up a token's tag."""
        own = "upos" if "upos" in self.columns else "xpos"
        if self.tagset == "ud":
            return [own, "feats"] if "feats" in self.columns else [own]
        return ["xpos" if "xpos" in self.columns else own]


def _no_rows() -> Rows:
    return np.empty(0, np.intp)


@dataclass
class TokenBatch:
    """The tokens of a block of text. A row is a line of that block, counted from 0.

    Each distinct word is held once, since there are about six times as many tokens.
    """

    words: pl.DataFrame
    """form, lemma, tag, and fused: for the first word of "du" (de + le), "2 du"."""
    word_ids: NDArray[np.uint32]
    rows: Rows
    joined: NDArray[np.bool_]
    """No space follows the token."""
    breaks: Rows
    """A new sentence begins at or after each of these rows."""
    paragraphs: Rows = field(default_factory=_no_rows)
    documents: list[tuple[int, str | None]] = field(default_factory=list)


class BadRow(Exception):
    """A faulty row of a block. `Block.file_error` finds its file and line."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row, self.cause = int(row), cause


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
