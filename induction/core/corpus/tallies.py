"""What is counted in each shard as it is written, for merging to add up."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.corpus.blocks import Block
from induction.core.corpus.compression import without_compression
from induction.core.corpus.frames import Rows, distinct_rows, where
from induction.core.corpus.languages import Language
from induction.core.corpus.layout import TokenBatch

_FOLDER = "tallies"


def read_tally(shard: Path, name: str) -> pl.DataFrame:
    """One of the tables that `Tallies.save` wrote for a shard."""
    return pl.read_ipc((shard / _FOLDER / f"{name}.arrow").read_bytes())


@dataclass(frozen=True)
class Tallies:
    """A block's tokens, its `analysed` words, and the tokens that start its sentences."""

    batch: TokenBatch
    words: pl.DataFrame
    starts: Rows

    def save(self, shard: Path, block: Block, language: Language) -> None:
        """Writes the tables into the shard's folder. Tokens and sentences count from its start."""
        tables = {
            "lemmas": self._lemmas(),
            "usages": self._usages(language),
            "documents": self._documents(block),
            "paragraphs": pl.DataFrame({"sentence": self._sentences_at(self.batch.paragraphs)}),
        }
        (shard / _FOLDER).mkdir()
        for name, table in tables.items():
            table.write_ipc(shard / _FOLDER / f"{name}.arrow")

    def _tokens_where(self, condition: pl.Expr) -> NDArray[np.bool_]:
        return where(self.words, condition).take(self.batch.word_ids)

    def _first_words(self) -> Rows:
        """The token that opens each sentence, not counting dashes and quotation marks."""
        words = np.flatnonzero(self._tokens_where(pl.col("form").str.contains(r"\w")))
        places = np.searchsorted(words, self.starts[:-1])
        firsts = words[places[places < len(words)]]
        return firsts[np.diff(firsts, prepend=-1) > 0]  # a sentence of no words repeats the next

    def _lemmas(self) -> pl.DataFrame:
        """Each lemma's counts. `inner` are its targets that open no sentence."""
        ids, size = self.batch.word_ids, self.words.height
        tokens = np.bincount(ids, minlength=size)
        inner = tokens - np.bincount(ids[self._first_words()], minlength=size)
        target = where(self.words, pl.col("target"))
        capital = where(self.words, pl.col("form").str.contains(r"^\p{Lu}"))
        counts = {
            "tokens": tokens,
            "targets": tokens * target,
            "inner": inner * target,
            "capitalised": inner * (target & capital),
        }
        lemmas, places = distinct_rows(self.words.select("key", "pos"), np.arange(size))
        return lemmas.with_columns(
            pl.Series(name, np.bincount(places, count).astype(np.int64))
            for name, count in counts.items()
        )

    def _usages(self, language: Language) -> pl.DataFrame:
        """The targets that stand beside a noun of the same sentence."""
        adjectives = np.flatnonzero(self._tokens_where(pl.col("target")))
        nouns = adjectives + language.noun_offset
        is_start = np.zeros(len(self.batch.rows) + 1, bool)
        is_start[self.starts] = True
        within = ~is_start[np.maximum(adjectives, nouns)]
        adjectives, nouns = adjectives[within], nouns[within]
        is_noun = self._tokens_where(pl.col("pos") == "NOUN")[nouns]
        keys, ids = self.words["key"], self.batch.word_ids
        return pl.DataFrame(
            {
                "adjective": keys.gather(ids[adjectives[is_noun]]),
                "noun": keys.gather(ids[nouns[is_noun]]),
                "token": adjectives[is_noun],
            }
        )

    def _sentences_at(self, rows: Rows) -> Rows:
        """The sentence that follows each row, which may be the first of the next shard."""
        return np.searchsorted(self.starts, np.searchsorted(self.batch.rows, rows))

    def _documents(self, block: Block) -> pl.DataFrame:
        """Where files and the documents in them begin. Some may have no sentence."""
        files = [(segment.row, None) for segment in block.segments if segment.opens_file]
        marks = sorted([*files, *self.batch.documents], key=lambda mark: mark[0])
        sources = [block.segment_at(row).piece.source.name for row, _name in marks]
        names = [
            name or without_compression(source)
            for (_row, name), source in zip(marks, sources, strict=True)
        ]
        sentences = self._sentences_at(np.array([row for row, _name in marks], np.intp))
        return pl.DataFrame(
            {"sentence": sentences, "name": names, "source": sources},
            schema={"sentence": pl.Int64, "name": pl.String, "source": pl.String},
        )
