"""A campaign's answers, with all that its reports compute from them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import polars as pl

from annotation.core.agreement import breakdowns, references
from annotation.core.agreement.estimates import Estimate, figures_as_json, no_shared_items, share_of
from annotation.core.agreement.judgments import Judgments, with_lemma_numbers
from annotation.core.agreement.levels import Level
from annotation.core.agreement.measures import Agreement
from annotation.core.agreement.references import Confirmation, RankBand, ReferenceComparison
from annotation.core.campaigns.abstentions import ABSTENTIONS
from annotation.core.campaigns.label_changes import LabelChanges
from annotation.core.campaigns.resolution import Resolution
from annotation.core.formats.labels import SAME

ENGLISH_WIC_CEILING = 0.8
"""Pilehvar and Camacho-Collados (2019): fresh annotators' accuracy on samples of the test set."""


@dataclass(frozen=True, slots=True)
class AnnotatorFigures:
    """One annotator's habits, agreement with the others, and results on the checks."""

    name: str
    sees_inventories: bool
    answers: int
    abstention_rate: float | None
    same_rate: float | None
    kappa: Estimate
    upheld: Estimate
    """Their labels of adjudicated items that the adjudicator chose too."""
    training: Estimate
    gold: Estimate
    consistency: Estimate
    median_seconds: float | None

    def as_json(self) -> dict[str, Any]:
        """The figures under the API's keys."""
        checks = ("upheld", "training", "gold", "consistency")
        estimates = {"cohen_kappa": self.kappa} | {name: getattr(self, name) for name in checks}
        plain = ("name", "sees_inventories", "answers", "abstention_rate", "same_rate")
        return {
            **{name: getattr(self, name) for name in (*plain, "median_seconds")},
            **figures_as_json(estimates),
            **{f"{name}_items": estimate.items for name, estimate in estimates.items()},
        }


class CampaignResults:
    """The figures of a campaign's answers, each computed when it is first asked for.

    `items` has the columns item, lemma, pos, purpose, expected, resolution, final_label,
    presupposed, distinction, method and rank. `answers` has item, annotator, kind, label, time and
    seconds.
    `votes` has the final label that an answer counts for, where that is another. Labels of the
    `scale` are measured as they were given, and any others as their vote.
    `insiders` are the annotators who could look the presupposed senses up.
    `changes` keeps a change of the labels from counting against anybody.
    """

    def __init__(
        self,
        items: pl.DataFrame,
        answers: pl.DataFrame,
        *,
        scale: Sequence[str],
        level: Level,
        votes: Mapping[str, str],
        changes: LabelChanges | None = None,
        insiders: Sequence[str] = (),
        per_lemma: bool = False,
    ) -> None:
        self._changes = changes or LabelChanges()
        merged = {label: vote for label, vote in votes.items() if label not in scale}
        self._voted_scale = tuple(dict.fromkeys(votes.get(label, label) for label in scale))
        answers = answers.with_columns(
            label=pl.col("label").replace(merged), vote=pl.col("label").replace(votes)
        )
        items = with_lemma_numbers(items).with_columns(
            pl.col("expected", "final_label").replace(merged)
        )
        self._items = items.filter(purpose="data")
        self._checks = answers.filter(pl.col("kind") != "data").join(
            items.select("item", "expected"), on="item"
        )
        self._data = answers.filter(kind="data").join(self._items, on="item")
        self._answers = self._data.with_columns(
            pl.when(~pl.col("label").is_in(ABSTENTIONS)).then(pl.col("label", "vote"))
        )
        self.insiders = sorted(set(insiders) & set(self._data["annotator"].unique()))
        self._by_insider = pl.col("annotator").is_in(self.insiders)
        compared = self._with_parts_as_wholes(self._answers)
        others = set(compared["label"].drop_nulls().unique()) - set(scale)
        columns = (
            "item",
            "annotator",
            "label",
            "lemma",
            "pos",
            "lemma_number",
            "distinction",
            "time",
        )
        self.agreement = Agreement(
            Judgments(
                compared.select(columns), (*scale, *sorted(others)), level, per_lemma=per_lemma
            )
        )

    @property
    def has_same_rate(self) -> bool:
        """Whether `same` is among the labels, so that its share means something."""
        return SAME in self._voted_scale

    @cached_property
    def on_final_labels(self) -> Agreement | None:
        """For a graded scale: agreement on the label that each degree votes for."""
        judgments, scale = self.agreement.judgments, self._voted_scale
        if set(scale) <= set(judgments.scale):
            return None
        votes = judgments.table.with_columns(label=self._answers["vote"])
        return Agreement(replace(judgments, table=votes, scale=scale, level=Level.NOMINAL))

    @cached_property
    def without_insiders(self) -> Agreement | None:
        """The agreement of the other annotators, or None if there are no insiders."""
        if not self.insiders:
            return None
        return Agreement(self.agreement.judgments.where(~self._by_insider))

    @cached_property
    def by_lemma(self) -> breakdowns.Breakdown:
        """Agreement for each word."""
        return breakdowns.by_columns(self.agreement, "pos", "lemma")

    @cached_property
    def by_pos(self) -> breakdowns.Breakdown:
        """Agreement for each part of speech."""
        parts = breakdowns.by_columns(self.agreement, "pos")
        return replace(parts, table=parts.table.sort("pos"))

    def figures(self) -> dict[str, Any]:
        """The coefficients under the API's keys, and `by_pos` if there are several of those."""
        figures = self.agreement.as_json()
        if len(self.by_pos) > 1:
            figures["by_pos"] = {row.keys["pos"]: row.as_json() for row in self.by_pos}
        return figures

    @cached_property
    def by_distinction(self) -> breakdowns.Breakdown:
        """Agreement for each distinction of each lemma."""
        return breakdowns.by_columns(self.agreement, "pos", "lemma", "distinction")

    @cached_property
    def by_time(self) -> breakdowns.Breakdown:
        """Agreement from the first items answered to the last."""
        return breakdowns.by_time(self.agreement)

    @cached_property
    def against_final(self) -> ReferenceComparison:
        """Answers against the final labels of unanimous and adjudicated items.

        Other items say nothing: a single answer is its own final label, and a tie-break is the
        presupposed one.
        """
        decided = [Resolution.UNANIMOUS.value, Resolution.ADJUDICATED.value]
        answers = self._answers.filter(pl.col("resolution").is_in(decided))
        return references.compare(self._fair_to_final(answers), "final_label")

    @cached_property
    def against_presupposed(self) -> ReferenceComparison:
        """Answers against the presupposed labels."""
        return references.compare(self._answers, "presupposed")

    @cached_property
    def against_presupposed_apart(self) -> dict[str, ReferenceComparison]:
        """The same for the insiders' answers and for the others', if there are insiders."""
        sides = {"insiders": self._by_insider, "others": ~self._by_insider} if self.insiders else {}
        return {
            side: references.compare(self._answers.filter(condition), "presupposed")
            for side, condition in sides.items()
        }

    @cached_property
    def confirmation(self) -> Confirmation:
        """How many presupposed labels the final labels confirm."""
        return references.confirmation(self._items)

    @cached_property
    def confirmation_without_insiders(self) -> Confirmation | None:
        """The same among the items that no insider answered, or None without insiders."""
        if not self.insiders:
            return None
        touched = self._data.filter(self._by_insider)
        return references.confirmation(self._items.join(touched, on="item", how="anti"))

    @cached_property
    def bands(self) -> list[RankBand]:
        """The same by method and by band of rank."""
        return references.confirmation_by_band(self._items)

    @cached_property
    def annotators(self) -> list[AnnotatorFigures]:
        """Each annotator's figures, even if they have answered only training items so far."""
        habits = (
            self._answers.group_by("annotator")
            .agg(
                answers=pl.len(),
                abstention_rate=pl.col("label").is_null().mean(),
                same_rate=(pl.col("vote") == SAME).mean(),
                median_seconds=pl.col("seconds").median(),
            )
            .rows_by_key("annotator", named=True, unique=True)
        )
        idle = {"answers": 0, "abstention_rate": None, "same_rate": None, "median_seconds": None}
        kappas = self.agreement.pairwise.kappa_by_annotator
        first_answers = self._data.select("item", "annotator", first="vote")
        repeats = self._checks.filter(kind="repeat").join(first_answers, on=["item", "annotator"])
        adjudicated = self._answers.filter(resolution=Resolution.ADJUDICATED.value)
        upheld = _matches(self._fair_to_final(adjudicated.drop_nulls("label")), "final_label")
        training = self._passed(self._checks.filter(kind="training"), "expected")
        gold = self._passed(self._checks.filter(kind="gold"), "expected")
        consistency = self._passed(repeats, "first")
        return [
            AnnotatorFigures(
                name=name,
                sees_inventories=name in self.insiders,
                kappa=kappas.get(name) or no_shared_items(),
                upheld=upheld[name],
                training=training[name],
                gold=gold[name],
                consistency=consistency[name],
                **habits.get(name, idle),
            )
            for name in sorted({*habits, *self._checks["annotator"].unique()}, key=_naturally)
        ]

    def _with_parts_as_wholes(self, answers: pl.DataFrame) -> pl.DataFrame:
        """Answers from before and after a split do not disagree because of it."""
        if not self._changes.splits:
            return answers
        is_whole = pl.col("label").is_in([whole for whole, _part in self._changes.splits])
        affected = answers.filter(is_whole.any().over("item")).group_by("item").agg("label")
        wholes = pl.DataFrame(
            [
                (item, part, whole)
                for item, labels in affected.iter_rows()
                for part, whole in self._changes.wholes_among(labels).items()
            ],
            {"item": answers.schema["item"], "label": pl.String, "whole": pl.String},
            orient="row",
        )
        joined = answers.join(wholes, on=["item", "label"], how="left", maintain_order="left")
        return joined.with_columns(label=pl.coalesce("whole", "label"))

    def _passed(self, checks: pl.DataFrame, reference: str) -> defaultdict[str, Estimate]:
        unanswerable = pl.col(reference).is_in(list(self._changes.abandoned))
        return _matches(self._fair(checks, reference, excused=unanswerable), reference)

    def _fair_to_final(self, answers: pl.DataFrame) -> pl.DataFrame:
        """Nobody could give a label before it was offered, or be upheld in a withdrawn one."""
        offered = pl.col("final_label").replace_strict(
            dict(self._changes.added), default=None, return_dtype=pl.Float64
        )
        too_early = (pl.col("time") < offered).fill_null(False)
        withdrawn = pl.col("vote").is_in(list(self._changes.withdrawn))
        return self._fair(answers, "final_label", excused=too_early | withdrawn)

    def _fair(self, answers: pl.DataFrame, reference: str, excused: pl.Expr) -> pl.DataFrame:
        """A part or the whole of the reference counts as it, and excused misses are left out."""
        if self._changes == LabelChanges():
            return answers
        splits = self._changes.splits
        related = [f"{a} {b}" for whole, part in splits for a, b in ((whole, part), (part, whole))]
        is_related = pl.concat_str("vote", reference, separator=" ").is_in(related)
        vote = pl.when(is_related).then(reference).otherwise("vote")
        return answers.with_columns(vote=vote).filter(
            (pl.col("vote") == pl.col(reference)) | ~excused
        )


def _matches(answers: pl.DataFrame, reference: str) -> defaultdict[str, Estimate]:
    """For any annotator, the share of their answers that vote as the reference does."""
    counts = answers.group_by("annotator").agg(pl.col("vote").eq(pl.col(reference)).sum(), pl.len())
    shares = {name: share_of(hits, total) for name, hits, total in counts.iter_rows()}
    return defaultdict(lambda: share_of(0, 0), shares)


def _naturally(name: str) -> tuple[str, int]:
    """Annotator 2 before Annotator 10."""
    stem = name.rstrip("0123456789")
    return stem.casefold(), int(name[len(stem) :] or 0)
