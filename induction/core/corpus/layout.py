"""How one file is to be read, and what reading a block of it gives."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.corpus.frames import Rows, where

NO_VALUE = ("", "_", "-", "<unknown>")
"""How taggers write that a cell is empty."""


@dataclass(frozen=True)
class CorpusLayout:
    """A file's format, tagset and columns. Small files of one layout are read together."""

    format: str
    tagset: str
    columns: tuple[str, ...] = ()
    columns_declared: bool = False
    """The file itself names them, not the user."""
    further_columns: bool = False
    """Lines may have more cells than `columns`. Otherwise one too many may be a stray tab."""
    exact_spacing: bool = False
    lempos: bool = False
    """Lemmas end in a letter for their part of speech, as in Sketch Engine: "cold-j"."""
    msd_features: bool = False
    """An MSD code is spelt out, as in the Szeged treebank: "A" and "SubPOS=f|Deg=p"."""
    sentence_tags: bool = False
    """A vertical file marks its sentences with <s>."""
    blank_lines: bool = False
    """A vertical file marks its sentences with blank lines."""
    parsed: bool = False
    """The first lines have dependencies. Other files' columns for them are not even read."""

    @property
    def tag_columns(self) -> list[str]:
        """The names of the columns that make up a token's tag."""
        own = "upos" if "upos" in self.columns else "xpos"
        if self.tagset == "ud":
            return [own, "feats"] if "feats" in self.columns else [own]
        tag = "xpos" if "xpos" in self.columns else own
        return [tag, "feats"] if self.msd_features else [tag]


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

    def without_spaces(self) -> Self:
        """The batch without the tokens that spaCy makes of line ends and further spaces."""
        is_word = ~where(self.words, pl.col("form").str.contains(r"^\s*$"))
        if is_word.all():
            return self
        kept = is_word[self.word_ids]
        parse = self.dependencies
        if parse:
            heads = (np.arange(len(kept)) + parse.heads).clip(0, len(kept) - 1)
            places = np.cumsum(kept)
            offsets = ((places[heads] - places) * kept[heads]).astype(np.int8)
            parse = Dependencies(offsets[kept], parse.label_ids[kept], parse.labels)
        return replace(
            self,
            words=self.words.filter(is_word),
            word_ids=(np.cumsum(is_word, dtype=np.uint32) - np.uint32(1))[self.word_ids[kept]],
            rows=self.rows[kept],
            joined=(self.joined & np.append(kept[1:], True))[kept],
            dependencies=parse,
        )


class BadRow(Exception):
    """A faulty row of a block. `Block.file_error` finds its file and line."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row, self.cause = int(row), cause
