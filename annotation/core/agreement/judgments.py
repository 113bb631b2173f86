"""Who gave which label to which item."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import polars as pl

from annotation.core.agreement.levels import Level
from annotation.core.campaigns.abstentions import ABSTENTIONS
from annotation.core.formats.labels import OTHER_NAMES, PAIR_LABELS

_OWN_LABELS = 0.8
"""In sense-tagged data, at least this share of the labels belong to one lemma each."""


class Judgment(NamedTuple):
    """One annotator's answer to one item."""

    item: str
    annotator: str
    label: str | None
    """None is an abstention."""
    lemma: str = ""


@dataclass(frozen=True)
class Judgments:
    """A table of answers, with the scale on which they were given."""

    table: pl.DataFrame
    """The columns of `Judgment`, at most one row for an item and annotator.

    Further columns may describe the items, and agreement can be broken down by them.
    """
    scale: tuple[str, ...]
    """The labels that could be given, in their order."""
    level: Level = Level.NOMINAL
    notes: tuple[str, ...] = ()
    """What a reader should know about how the judgments were read."""
    per_lemma: bool = False
    """Whether each lemma has labels of its own, so that coefficients are means over lemmas."""

    @classmethod
    def of(
        cls, rows: Iterable[Judgment], scale: Sequence[str] = (), level: Level = Level.NOMINAL
    ) -> Self:
        """The table of these rows. Without a scale, it is the labels given, alphabetically."""
        schema = dict.fromkeys(Judgment._fields, pl.String)
        table = pl.DataFrame(list(map(tuple, rows)), schema, orient="row")
        return cls(table, tuple(scale or table["label"].drop_nulls().unique().sort()), level)

    @property
    def looks_sense_tagged(self) -> bool:
        """Whether nearly every label is one lemma's alone, and they form no known scale."""
        named = self.table.filter(~pl.col("label").is_in([*OTHER_NAMES, *ABSTENTIONS]))
        lemmas = dict(named.group_by("label").agg(pl.col("lemma").n_unique()).iter_rows())
        is_scale = lemmas.keys() <= {*PAIR_LABELS, *map(str, range(11))}
        words, own = named["lemma"].n_unique(), sum(count == 1 for count in lemmas.values())
        return not is_scale and 1 < words < own and own >= _OWN_LABELS * len(lemmas)

    def as_senses(self) -> Self:
        """A copy in which each lemma's labels are its own, even if two lemmas name them alike."""
        label, lemma = pl.col("label"), pl.col("lemma")
        is_shared = lemma.n_unique().over("label") > 1
        own = pl.when(is_shared).then(lemma + ": " + label).otherwise(label)
        table = self.table.with_columns(label=pl.when(~label.is_in(ABSTENTIONS)).then(own))
        scale = tuple(table["label"].drop_nulls().unique().sort())
        return replace(self, table=table, scale=scale, level=Level.NOMINAL, per_lemma=True)

    def where(self, condition: pl.Expr) -> Self:
        """A copy with only the rows that meet the condition."""
        return replace(self, table=self.table.filter(condition))

    @cached_property
    def comparable(self) -> pl.DataFrame:
        """The labels of the items that have two or more, item by item.

        `item_number`, `lemma_number` and `label_number` count from zero.
        """
        return (
            with_lemma_numbers(self.table)
            .drop_nulls("label")
            .filter(pl.col("item").is_duplicated())
            .sort("item")
            .with_columns(
                item_number=pl.col("item").rle_id(),
                label_number=pl.col("label").cast(pl.Enum(self.scale)).to_physical(),
            )
            .cast(dict.fromkeys(["item_number", "label_number"], pl.Int64))
        )


def with_lemma_numbers(table: pl.DataFrame) -> pl.DataFrame:
    """The table with a column `lemma_number`, which numbers its words from 0."""
    if "lemma_number" in table.columns:
        return table
    word = pl.concat_str(
        [name for name in ("lemma", "pos") if name in table.columns], separator="\0"
    )
    return table.with_columns(lemma_number=word.rank("dense").cast(pl.Int64) - 1)
