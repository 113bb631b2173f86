"""How one file is to be read, and what reading a block of it gives."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.corpus.frames import Rows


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
    parsed: bool = False
    """The first lines have dependencies. Other files' columns for them are not even read."""

    @property
    def tag_columns(self) -> list[str]:
        """The names of the columns that make up a token's tag."""
        own = "upos" if "upos" in self.columns else "xpos"
        if self.tagset == "ud":
            return [own, "feats"] if "feats" in self.columns else [own]
        return ["xpos" if "xpos" in self.columns else own]


class Dependencies(NamedTuple):
    """The parse of a block's tokens."""

    heads: NDArray[np.int8]
    """How many tokens later the head is. 0 for a root, and for a head that is unknown or far."""
    label_ids: NDArray[np.uint32]
    labels: list[str]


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
    paragraphs: Rows = field(default_factory=lambda: np.empty(0, np.intp))
    documents: list[tuple[int, str | None]] = field(default_factory=list)
    dependencies: Dependencies | None = None


class BadRow(Exception):
    """A faulty row of a block. `Block.file_error` finds its file and line."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row, self.cause = int(row), cause
