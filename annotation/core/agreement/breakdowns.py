"""Agreement within parts of the items: by lemma, by any other column, or over time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import polars as pl

from annotation.core.agreement.estimates import wilson_interval
from annotation.core.agreement.measures import FEW_ITEMS, Agreement, Coefficients

MAX_STRETCHES = 10

_TOTALS = {"items": pl.len(), "disputed": pl.sum("disputed"), "item_numbers": pl.col("item_number")}


@dataclass(frozen=True, slots=True)
class BreakdownRow:
    """The agreement on one part of the items. `keys` are the values that they share."""

    keys: dict[str, Any]
    items: int
    disputed: int
    coefficients: Coefficients

    def word(self, *, with_pos: bool) -> str:
        """The name of the word that the items share."""
        return f"{self.keys['lemma']} {self.keys['pos'] if with_pos else ''}".rstrip()

    def as_json(self) -> dict[str, Any]:
        """Its keys, counts and coefficients in one object."""
        counts = {"items": self.items, "disputed": self.disputed}
        return self.keys | counts | self.coefficients.as_json()


@dataclass(frozen=True)
class Breakdown:
    """Parts in order. Only those that are read are computed, so slice it before iterating."""

    agreement: Agreement
    table: pl.DataFrame

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, parts: slice) -> Self:
        return type(self)(self.agreement, self.table[parts])

    def __iter__(self) -> Iterator[BreakdownRow]:
        keys = self.table.drop("items", "disputed", "item_numbers").iter_rows(named=True)
        for key, disputed, numbers in zip(
            keys, self.table["disputed"], self.table["item_numbers"], strict=True
        ):
            yield BreakdownRow(
                key, len(numbers), disputed, self.agreement.among(numbers.to_numpy())
            )

    def with_disputes(self) -> Self:
        """Only the parts that have a disputed item."""
        return type(self)(self.agreement, self.table.filter(pl.col("disputed") > 0))


def by_columns(agreement: Agreement, *columns: str) -> Breakdown:
    """Agreement for each value of the columns. Items whose last column is empty are left out.

    The most surely disputed part comes first, so that 8 of 10 comes before 1 of 1.
    """
    at_least, _ = wilson_interval(pl.col("disputed").cast(float), pl.col("items").cast(float))
    parts = agreement.items.filter(pl.col(columns[-1]) != "").group_by(columns).agg(**_TOTALS)
    return Breakdown(agreement, parts.sort(-at_least.round(9), *columns))


def by_time(agreement: Agreement) -> Breakdown:
    """Agreement in equal stretches of items, by their last answers' `time` (Unix seconds)."""
    completed = agreement.judgments.comparable.group_by("item_number").agg(pl.col("time").max())
    stretches = min(max(len(completed) // FEW_ITEMS, 1), MAX_STRETCHES)
    moment = pl.from_epoch(pl.col("time").cast(int)).dt.replace_time_zone("UTC")
    parts = (
        agreement.items.select("item_number", "disputed")
        .join(completed, on="item_number")
        .sort("time", "item_number")
        .group_by(stretch=pl.int_range(pl.len()) * stretches // pl.len())
        .agg(**_TOTALS, start=moment.min(), end=moment.max())
    )
    return Breakdown(agreement, parts.sort("stretch").drop("stretch"))
