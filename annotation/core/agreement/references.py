"""Answers against the labels that they are meant to bear out: presupposed ones and final ones."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from annotation.core.agreement.bootstrap import bootstrap
from annotation.core.agreement.estimates import Estimate, figures_as_json, share_of
from annotation.core.agreement.overturning import SETTLED, SETTLED_BY_PEOPLE
from annotation.core.campaigns.resolution import Resolution
from annotation.core.formats.labels import DIFFERENT, SAME

RANK_BANDS = (100, 550)
"""The last rank of each band but the last, which is open."""


@dataclass(frozen=True, slots=True)
class ReferenceComparison:
    """How often answers match a reference label: the presupposed or the final one."""

    accuracy: Estimate
    answers: int
    confusion: dict[tuple[str, str], int]
    """Answers by the reference label and the label that they vote for."""

    def as_json(self) -> dict[str, Any]:
        """The figures under the API's keys."""
        return {
            "items": self.accuracy.items,
            "answers": self.answers,
            **figures_as_json({"accuracy": self.accuracy}),
            "confusion": [[*labels, answers] for labels, answers in self.confusion.items()],
        }


@dataclass(frozen=True, slots=True)
class Confirmation:
    """What became of presupposed labels. A tie-break is counted, and never as confirming."""

    confirmed: Estimate
    same_confirmed: float | None
    different_confirmed: float | None
    overturned: int
    tie_breaks: int

    def as_json(self) -> dict[str, Any]:
        """The figures under the API's keys."""
        return {
            "items": self.confirmed.items,
            **figures_as_json({"confirmed": self.confirmed}),
            "same_confirmed": self.same_confirmed,
            "different_confirmed": self.different_confirmed,
            "overturned": self.overturned,
            "tie_breaks": self.tie_breaks,
        }


@dataclass(frozen=True, slots=True)
class RankBand:
    """The confirmation of one method's words within a range of ranks."""

    method: str
    first_rank: int | None
    """None for words without a rank."""
    last_rank: int | None
    confirmation: Confirmation

    def as_json(self) -> dict[str, Any]:
        """The figures under the API's keys."""
        ranks = {"first_rank": self.first_rank, "last_rank": self.last_rank}
        return {"method": self.method, **ranks, **self.confirmation.as_json()}


def compare(answers: pl.DataFrame, reference: str) -> ReferenceComparison:
    """How often an answer's `vote` is the label in the column `reference`, abstentions aside."""
    compared = answers.filter(pl.col("label").is_not_null(), pl.col(reference) != "").select(
        "item", "lemma_number", reference, "vote"
    )
    counts = compared.group_by(reference, "vote").len().sort(reference, "vote")
    return ReferenceComparison(
        _share(compared, pl.col("vote") == pl.col(reference)),
        len(compared),
        {(expected, given): count for expected, given, count in counts.iter_rows()},
    )


def confirmation(items: pl.DataFrame) -> Confirmation:
    """What became of the presupposed labels of the settled items in a table of items."""
    settled = _settled(items)
    by_label = dict(settled.group_by("presupposed").agg(pl.col("confirmed").mean()).iter_rows())
    return Confirmation(
        _share(settled, pl.col("confirmed")),
        by_label.get(SAME),
        by_label.get(DIFFERENT),
        overturned=int((settled["final_label"] != settled["presupposed"]).sum()),
        tie_breaks=int((settled["resolution"] == Resolution.TIE_BREAK.value).sum()),
    )


def confirmation_by_band(items: pl.DataFrame) -> list[RankBand]:
    """The confirmation of a table of items for each method, and within it each band of rank."""
    firsts, lasts = [1, *(last + 1 for last in RANK_BANDS)], [*RANK_BANDS, None]
    band = pl.sum_horizontal(pl.col("rank") > last for last in RANK_BANDS)
    banded = _settled(items).with_columns(band=pl.when(pl.col("rank").is_not_null()).then(band))
    parts = banded.sort("method", "band", nulls_last=True).partition_by("method", "band")
    bands = []
    for part in parts:
        method, number = part["method"][0], part["band"][0]
        first, last = (None, None) if number is None else (firsts[number], lasts[number])
        bands.append(RankBand(method, first, last, confirmation(part)))
    return bands


def _settled(items: pl.DataFrame) -> pl.DataFrame:
    resolution = pl.col("resolution")
    upheld = pl.col("final_label") == pl.col("presupposed")
    settled = items.filter(pl.col("presupposed") != "", resolution.is_in(SETTLED))
    return settled.with_columns(confirmed=upheld & resolution.is_in(SETTLED_BY_PEOPLE))


def _share(rows: pl.DataFrame, hit: pl.Expr) -> Estimate:
    if rows.is_empty():
        return share_of(0, 0)
    figures = bootstrap(
        lambda times: times[1:] / times.sum(axis=0),
        patterns=rows.select(hit.cast(int)).to_series().to_numpy(),
        size=2,
        lemmas=rows["lemma_number"].to_numpy(),
        items=rows["item"].to_numpy(),
    )
    return figures.estimate(0, rows["item"].n_unique())
