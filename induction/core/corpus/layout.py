"""How one file is to be read, and what reading a block of it gives."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from numpy.typing import NDArray

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Layout:
    """Files with equal layouts are read together, which makes small files cheap."""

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
        own = "upos" if "upos" in self.columns else "xpos"
        if self.tagset == "ud":
            return [own, "feats"] if "feats" in self.columns else [own]
        return ["xpos" if "xpos" in self.columns else own]


def _no_rows() -> Rows:
    return np.empty(0, np.intp)


@dataclass
class Batch:
    """The tokens of a block of text. A row is a line of that block, counted from 0.

    Each distinct word is held once, so work on strings is done for a sixth of the tokens.
    """

    words: pl.DataFrame
    """form, lemma, tag, and fused: for the first word of "du" (de + le), "2 du"."""
    word_ids: NDArray[np.uint32]
    rows: Rows
    joined: NDArray[np.bool_]
    """No space follows the token."""
    breaks: Rows
    """No sentence runs on from before one of these rows."""
    paragraphs: Rows = field(default_factory=_no_rows)
    documents: list[tuple[int, str | None]] = field(default_factory=list)


class BadRow(Exception):
    """A fault in a block, whose reader knows neither the file nor the line."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row, self.cause = int(row), cause


def distinct_rows(table: pl.DataFrame, rows: Rows) -> tuple[pl.DataFrame, NDArray[np.uint32]]:
    """The distinct ones among some rows of a table, and the place of each row among those.

    Rows are compared by a 64-bit hash, at a fifth of the cost of comparing their strings.
    A block has a collision about once in five billion.
    """
    hashes = pl.DataFrame({"hash": table.hash_rows().to_numpy()[rows]}).with_row_index()
    first = hashes.select(pl.col("index").first().over("hash")).to_series().to_numpy()
    is_first = first == np.arange(len(rows), dtype=np.uint32)
    places = np.cumsum(is_first, dtype=np.uint32) - np.uint32(1)
    return table[rows[is_first]], places[first]


def where(table: pl.DataFrame, condition: pl.Expr) -> NDArray[np.bool_]:
    return table.select(condition.fill_null(False)).to_series().to_numpy()
