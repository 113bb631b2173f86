"""Agreement between particular annotators: Cohen's kappa, and who confuses what."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from annotation.core.agreement.averaging import mean_over_lemmas
from annotation.core.agreement.bootstrap import BootstrapFigures, bootstrap, count_table
from annotation.core.agreement.coefficients import Array, cohen_kappa, ratio
from annotation.core.agreement.estimates import Estimate, no_shared_items
from annotation.core.agreement.judgments import Judgments
from huwic_base.errors import TooLarge
from huwic_base.i18n import gettext as _

MAX_COMPARISONS = 20_000_000
MAX_LISTED_PAIRS = 5000


@dataclass(frozen=True, slots=True)
class AnnotatorPair:
    """How far two annotators agree on the items that they share."""

    first: str
    second: str
    observed: float
    kappa: Estimate
    confusion: dict[tuple[str, str], int]
    """Items by the first annotator's label and the second's."""


class Pairwise:
    """Agreement between every two annotators who share an item.

    Answers are counted in cells: a cell is two annotators with one label from each.
    """

    def __init__(self, judgments: Judgments) -> None:
        self._scale, self._per_lemma = judgments.scale, judgments.per_lemma
        self._names = judgments.comparable["annotator"].unique().sort().to_list()
        self._comparisons = _comparisons(judgments, self._names)
        people, labels = len(self._names), len(self._scale)
        first, second, first_label, second_label = self._comparisons[:, :4].to_numpy().T
        cells, self._cell_of_comparison, self._times = np.unique(
            ((first * people + second) * labels + first_label) * labels + second_label,
            return_inverse=True,
            return_counts=True,
        )
        pair_keys, label_keys = np.divmod(cells, labels**2)
        self._first_label, self._second_label = np.divmod(label_keys, labels)
        pair_keys, self._pair = np.unique(pair_keys, return_inverse=True)
        self._first, self._second = np.divmod(pair_keys, people)
        self.shared_items = np.bincount(self._pair, self._times).astype(int)
        self._listed = np.argsort(-self.shared_items, kind="stable")[:MAX_LISTED_PAIRS]

    @cached_property
    def kappa(self) -> Estimate:
        """Cohen's kappa; for more than two annotators, its mean weighted by shared items."""
        if self._comparisons.is_empty():
            return no_shared_items()
        return self._kappa(0, self._comparisons["item_number"].n_unique())

    @cached_property
    def kappa_by_annotator(self) -> dict[str, Estimate]:
        """For each annotator, the same mean over the pairs that they are part of."""
        sides = self._comparisons.unpivot(["first", "second"], index="item_number")
        items = dict(sides.group_by("value").agg(pl.col("item_number").n_unique()).iter_rows())
        return {
            name: self._kappa(1 + number, items[number]) for number, name in enumerate(self._names)
        }

    @cached_property
    def pairs(self) -> list[AnnotatorPair]:
        """The pairs of annotators, those who share the most items first."""
        starts = np.searchsorted(self._pair, np.arange(len(self.shared_items) + 1))
        scale, pairs = self._scale, []
        for row, pair in enumerate(self._listed, 1 + len(self._names)):
            cells = slice(starts[pair], starts[pair + 1])
            counts = zip(
                self._first_label[cells], self._second_label[cells], self._times[cells], strict=True
            )
            confusion = {(scale[one], scale[other]): int(times) for one, other, times in counts}
            items = sum(confusion.values())
            agreed = sum(times for (one, other), times in confusion.items() if one == other)
            names = self._names[self._first[pair]], self._names[self._second[pair]]
            pairs.append(AnnotatorPair(*names, agreed / items, self._kappa(row, items), confusion))
        return pairs

    @cached_property
    def confusion(self) -> dict[tuple[str, str], int]:
        """All pairs of answers to one item by their two labels, the scale's earlier one first."""
        totals = np.zeros((len(self._scale),) * 2, int)
        lower, higher = np.sort([self._first_label, self._second_label], axis=0)
        np.add.at(totals, (lower, higher), self._times)
        return {
            (self._scale[one], self._scale[other]): int(totals[one, other])
            for one, other in np.argwhere(totals)
        }

    def _kappa(self, row: int, items: int) -> Estimate:
        reason = _("Those who share items gave them all one label, so chance would do as well.")
        return self._figures.estimate(row, items, reason)

    @cached_property
    def _figures(self) -> BootstrapFigures:
        """The mean of all pairs, then each annotator's mean, then the listed pairs' own kappas."""
        pairs, cells, labels = len(self.shared_items), np.arange(len(self._pair)), len(self._scale)
        agreeing = self._first_label == self._second_label
        in_pair = count_table(self._pair, cells, (pairs, len(cells)))
        agrees_in_pair = count_table(self._pair[agreeing], cells[agreeing], in_pair.shape)

        # A margin is a pair and a label; only those that occur get a row.
        keys = self._pair * labels + np.stack([self._first_label, self._second_label])
        margins, margin_of = np.unique(keys.ravel(), return_inverse=True)
        of_first, of_second = (
            count_table(side, cells, (len(margins), len(cells)))
            for side in margin_of.reshape(2, -1)
        )
        margin_in_pair = count_table(
            margins // labels, np.arange(len(margins)), (pairs, len(margins))
        )
        means = np.concatenate([np.zeros(pairs, int), 1 + self._first, 1 + self._second])
        in_mean = count_table(means, np.tile(np.arange(pairs), 3), (1 + len(self._names), pairs))

        def kappas(times: Array) -> Array:
            shared = in_pair @ times
            matches = margin_in_pair @ ((of_first @ times) * (of_second @ times))
            kappa = cohen_kappa(shared, agrees_in_pair @ times, matches)
            defined = np.isfinite(kappa)
            weighted = np.where(defined, kappa * shared, 0)
            mean = ratio(in_mean @ weighted, in_mean @ (shared * defined))
            return np.vstack([mean, kappa[self._listed]])

        def of_lemma(own_cells: Array, own_times: Array) -> Array:
            times = np.zeros((len(cells), own_times.shape[1]))
            times[own_cells] = own_times
            return kappas(times)

        observations = {
            "patterns": self._cell_of_comparison,
            "lemmas": self._comparisons["lemma_number"].to_numpy(),
            "items": self._comparisons["item_number"].to_numpy(),
        }
        if self._per_lemma:
            return mean_over_lemmas(of_lemma, **observations)
        return bootstrap(kappas, size=len(cells), **observations)


def _comparisons(judgments: Judgments, names: list[str]) -> pl.DataFrame:
    """A row for every two answers to one item."""
    answers = judgments.comparable.select(
        "item_number",
        "lemma_number",
        first=pl.col("annotator").cast(pl.Enum(names)).to_physical().cast(pl.Int64),
        first_label="label_number",
    )
    per_item = np.bincount(answers["item_number"].to_numpy())
    if (per_item * (per_item - 1) // 2).sum() > MAX_COMPARISONS:
        message = _("There are more than {limit:,} pairs of answers to compare. Take fewer items.")
        raise TooLarge(message.format(limit=MAX_COMPARISONS))
    others = answers.select("item_number", second="first", second_label="first_label")
    return (
        answers.join(others, on="item_number")
        .filter(pl.col("first") < pl.col("second"))
        .select("first", "second", "first_label", "second_label", "item_number", "lemma_number")
    )
