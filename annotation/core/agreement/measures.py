"""All that can be said of one table of judgments.

>>> from annotation.core.agreement.judgments import Judgment, Judgments
>>> answers = {"anna": "SSDD", "bela": "SDDD"}
>>> agreement = Agreement(Judgments.of(
...     Judgment(str(item), name, label)
...     for name, labels in answers.items() for item, label in enumerate(labels)
... ))
>>> agreement.overall.observed.value, agreement.pairwise.kappa.value
(0.75, 0.5)
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from annotation.core.agreement import coefficients
from annotation.core.agreement.annotators import Pairwise
from annotation.core.agreement.averaging import mean_over_lemmas
from annotation.core.agreement.bootstrap import (
    RESAMPLES,
    BootstrapFigures,
    Statistic,
    bootstrap,
    count_table,
    distinct_rows,
    resamples_lemmas,
)
from annotation.core.agreement.coefficients import Array
from annotation.core.agreement.estimates import (
    CONFIDENCE,
    Estimate,
    figures_as_json,
    no_shared_items,
)
from annotation.core.agreement.judgments import Judgments
from annotation.core.agreement.levels import Level
from huwic_base.errors import TooLarge
from huwic_base.i18n import gettext as _

SKEWED_SHARE = 0.85
FEW_ITEMS = 30

_MAX_POOLED_CELLS = 50_000_000


@dataclass(frozen=True, slots=True)
class Coefficients:
    """The coefficients that take all annotators together."""

    observed: Estimate
    fleiss_kappa: Estimate
    alpha: Estimate
    gwet_ac1: Estimate

    def by_name(self) -> dict[str, Estimate]:
        """The estimates by their fields' names."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def as_json(self) -> dict[str, Any]:
        """Each value with its interval, under the API's keys."""
        return figures_as_json(self.by_name())


class Agreement:
    """The agreement in a table of judgments. Each figure is computed when first asked for."""

    def __init__(self, judgments: Judgments) -> None:
        self.judgments = judgments
        answers = judgments.comparable
        items = answers.filter(pl.col("item_number").is_first_distinct())
        counts = count_table(
            answers["item_number"].to_numpy(),
            answers["label_number"].to_numpy(),
            (len(items), len(judgments.scale)),
        )
        self.items = items.with_columns(disputed=np.diff(counts.indptr) > 1)
        """A row for each item with two or more labels. It is `disputed` if they differ."""
        self._patterns, self._pattern_of_item = distinct_rows(counts)
        self._lemma_of_item = self.items["lemma_number"].to_numpy()
        self._by_tally: dict[tuple[bytes, ...], Coefficients] = {}

    @cached_property
    def overall(self) -> Coefficients:
        """The coefficients of all the items."""
        return self.among(np.arange(len(self.items)))

    @cached_property
    def pairwise(self) -> Pairwise:
        """The agreement between each two annotators."""
        return Pairwise(self.judgments)

    @property
    def answers(self) -> int:
        """The number of answers, abstentions included."""
        return len(self.judgments.table)

    @property
    def abstentions(self) -> int:
        """The number of answers without a label."""
        return self.judgments.table["label"].null_count()

    @property
    def abstention_rate(self) -> float | None:
        """Their share of the answers, or None without answers."""
        return self.abstentions / self.answers if self.answers else None

    @property
    def resamples_lemmas(self) -> bool:
        """Whether the intervals come from resampling lemmas, and not items."""
        return resamples_lemmas(self._lemma_of_item)

    @cached_property
    def label_counts(self) -> dict[str, int]:
        """How often each label was given to the items that have two or more labels."""
        scale, numbers = self.judgments.scale, self.judgments.comparable["label_number"]
        counts = np.bincount(numbers.to_numpy(), minlength=len(scale))
        return dict(zip(scale, counts.tolist(), strict=True))

    def among(self, item_numbers: Array) -> Coefficients:
        """The coefficients of the items with these numbers."""
        if self.judgments.per_lemma or resamples_lemmas(self._lemma_of_item[item_numbers]):
            return self._coefficients(item_numbers)
        # Only how often each pattern occurs matters then, and small parts are often alike in that.
        tally = np.unique(self._pattern_of_item[item_numbers], return_counts=True)
        key = tuple(column.tobytes() for column in tally)
        if key not in self._by_tally:
            self._by_tally[key] = self._coefficients(item_numbers)
        return self._by_tally[key]

    def _coefficients(self, item_numbers: Array) -> Coefficients:
        items = len(item_numbers)
        if not items:
            return Coefficients(*[no_shared_items()] * 4)
        figures = self._figures(item_numbers)
        reason = _("All answers are the same label, so agreement cannot be told from chance.")
        observed, kappa, alpha, ac1 = (figures.estimate(row, items, reason) for row in range(4))
        # AC1 would be 1 by its formula, though nobody was seen to tell two labels apart.
        return Coefficients(observed, kappa, alpha, kappa if kappa.value is None else ac1)

    def _figures(self, items: Array) -> BootstrapFigures:
        """In the order of `Coefficients`."""
        ordinal = self.judgments.level == Level.ORDINAL
        alpha = coefficients.ordinal_alpha if ordinal else coefficients.nominal_alpha
        corrected = coefficients.fleiss_kappa, alpha, coefficients.gwet_ac1
        present, patterns = np.unique(self._pattern_of_item[items], return_inverse=True)
        table = self._patterns[present].astype(float)
        observations = {"patterns": patterns, "lemmas": self._lemma_of_item[items], "items": items}

        def pooled(statistic: Statistic) -> BootstrapFigures:
            return bootstrap(statistic, size=len(present), **observations)

        if not self.judgments.per_lemma:
            if len(present) * len(self.judgments.scale) > _MAX_POOLED_CELLS:
                raise TooLarge(_("There are too many labels to pool. Take them as senses."))
            dense, functions = table.toarray(), (coefficients.observed, *corrected)
            return pooled(lambda times: np.stack([each(dense, times) for each in functions]))

        def of_lemma(rows: Array, times: Array) -> Array:
            own = table[rows]
            dense = own[:, np.unique(own.indices)].toarray()
            return np.stack([each(dense, times) for each in corrected])

        # Observed agreement involves no chance, and stays pooled.
        observed = pooled(lambda times: coefficients.observed(table, times)[None])
        means = mean_over_lemmas(of_lemma, **observations)
        return BootstrapFigures(*map(np.concatenate, zip(observed, means, strict=True)))

    @cached_property
    def skew_note(self) -> str:
        """A warning if one label dominates, or else an empty string."""
        answers = len(self.judgments.comparable)
        for label, count in self.label_counts.items():
            if SKEWED_SHARE * answers <= count < answers:
                return _(
                    "The labels are skewed: {share:.1%} of the answers are “{label}”. Chance alone "
                    "then gives high agreement, so kappa and alpha can be low although few items "
                    "are disputed. Read them beside observed agreement and AC1."
                ).format(label=label, share=count / answers)
        return ""

    @cached_property
    def notes(self) -> list[str]:
        """What a reader should know before relying on the figures."""
        return [*self.judgments.notes, *(self._cautions() if len(self.items) else ())]

    def _cautions(self) -> Iterator[str]:
        if self.judgments.per_lemma:
            yield _(
                "Chance-corrected coefficients are computed for each word and then averaged, since "
                "pooling the senses of all words would inflate them. A word with one sense "
                "throughout has none."
            )
        if self.skew_note:
            yield self.skew_note
        used, sizes = len(self.items), self._patterns.sum(axis=1)
        left_out = self.judgments.table["item"].n_unique() - used
        fewest, most = int(sizes.min()), int(sizes.max())
        if left_out or fewest < most:
            labels = most if fewest == most else f"{fewest}–{most}"
            yield _(
                "An item counts if it has at least two labels. Items used: {used:,}, with {labels} "
                "labels each. Left out: {left_out:,}. Observed agreement, Fleiss’ kappa and AC1 "
                "weigh each item alike; alpha weighs each answer alike."
            ).format(used=used, left_out=left_out, labels=labels)
        if used < FEW_ITEMS:
            yield _("With so few items, the figures and even their intervals are rough.")
        elif np.median(self.pairwise.shared_items) < FEW_ITEMS:
            yield _(
                "Most pairs of annotators share few items, which pulls Cohen’s kappa towards 0. "
                "Rely on alpha."
            )

    def as_json(self) -> dict[str, Any]:
        """All the figures, as `huwic agreement --json` prints them."""
        return {
            "items": len(self.items),
            **figures_as_json(self.overall.by_name() | {"cohen_kappa": self.pairwise.kappa}),
            "level": str(self.judgments.level),
            "notes": self.notes,
            "annotators": self.judgments.table["annotator"].n_unique(),
            "answers": self.answers,
            "abstentions": self.abstentions,
            "abstention_rate": self.abstention_rate,
            "labels": self.label_counts,
            "bootstrap": {
                "confidence": CONFIDENCE,
                "resamples": RESAMPLES,
                "unit": "lemma" if self.resamples_lemmas else "item",
            },
            "pairs": [
                {
                    "annotators": [pair.first, pair.second],
                    "items": pair.kappa.items,
                    "observed": pair.observed,
                    **figures_as_json({"cohen_kappa": pair.kappa}),
                    "confusion": [[*labels, items] for labels, items in pair.confusion.items()],
                }
                for pair in self.pairwise.pairs
            ],
        }
