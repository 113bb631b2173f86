"""One word's usages, where it matters which two collocates make an item."""

from collections.abc import Iterable, Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.aims import AIMS
from annotation.core.pairs.bands import Shortfall
from annotation.core.pairs.hard_pairs import Collocates, HardPairs
from annotation.core.pairs.matching import Edge, WantedMix, best_mix
from annotation.core.pairs.recipe import TopUp
from annotation.core.pairs.source_filters import Quotas
from annotation.core.pairs.usage_pool import CollocateGroup, UsagePool, UsedInCampaign, is_good
from annotation.core.pairs.usage_reader import ScoredUsage, UsageReader
from annotation.core.pairs.words import WordToPair
from induction.core.classes.algebra import unit
from induction.core.classes.collocate_space import CollocateSpace
from induction.core.corpus.collocates import Collocate
from induction.core.vectors.store import Lookup

_SPARE_COLLOCATES = 80
"""So many more of a sense's collocates are considered than items could use, the commonest first."""
_SAMPLED_WORDS = 60
_SAMPLED_MIX = WantedMix(3, 3)

# What counts against a collocate, in units of similarity.
_CHANCE = 0.03
_SEEN_ONCE = 0.04
_POOR_SENTENCE = 0.08
_MARKED_GOOD = -0.2


class HardPool(UsagePool):
    """Each collocate is a group of its own, and only pairs that can be matched are planned."""

    def __init__(
        self,
        word: WordToPair,
        wanted: WantedMix,
        reader: UsageReader,
        used: UsedInCampaign,
        space: CollocateSpace,
        lookup: Lookup | None = None,
    ) -> None:
        super().__init__(word, wanted, reader, used)
        collocates = [group.collocates[0] for group in self.groups]
        senses = [group.sense for group in self.groups]
        self._collocates = _compared(collocates, senses, space, lookup)
        self._aims = aims = AIMS[reader.pos]
        counts = np.array([self._counts[collocate] for collocate in collocates])
        costs = _CHANCE * np.array([self.rng.random() for _each in counts]) + _SEEN_ONCE / counts
        if aims.looseness or aims.straying:
            costs += aims.looseness * _looseness(collocates, counts, space)
            costs += aims.straying * _straying(self._collocates, counts)
        self._collocate_costs: list[float] = costs.tolist()
        self._marked_good = set(self._usages)  # Nothing else has been read yet.
        self._last: tuple[object, list[Edge]] = (None, [])

    def plan(self) -> list[Edge]:
        """The two collocates of each item, by what is known now."""
        costs = [cost + self._sentence_cost(at) for at, cost in enumerate(self._collocate_costs)]
        if (grounds := (costs, self._demand())) != self._last[0]:
            pairs = HardPairs(self._collocates, costs, self.distinctions, self._aims)
            self._last = grounds, self._choose(pairs, costs)
        return self._last[1]

    def _demand(self) -> object:
        """What a plan depends on besides the collocates."""
        return self.wanted

    def _choose(self, pairs: HardPairs, costs: list[float]) -> list[Edge]:
        return pairs.matched(self.wanted)

    def _grouped(self) -> list[CollocateGroup]:
        most = self.wanted.most_of_a_sense + _SPARE_COLLOCATES
        return [
            CollocateGroup(sense, [collocate])
            for sense, collocates in enumerate(self.attested)
            for collocate in sorted(collocates, key=lambda each: (-self._counts[each], each))[:most]
        ]

    def _sentence_cost(self, group: int) -> float:
        """A collocate is given the benefit of the doubt until all its sentences have been read."""
        if not self._most[group]:
            return inf
        if self.groups[group].collocates[0] in self._marked_good:
            return _MARKED_GOOD
        if self._unread[group]:
            return 0
        usages = self.free(group)
        return 0 if any(map(is_good, usages)) else _POOR_SENTENCE if usages else inf


class NarrowPool(HardPool):
    """For an inventory that is too narrow to match: all the items, as hard as they can be."""

    def _choose(self, pairs: HardPairs, costs: list[float]) -> list[Edge]:
        usable = self._collocates.senses[np.isfinite(costs)]
        sizes = np.bincount(usable, minlength=len(self.attested))
        return pairs.nearest(self._plan_senses(sizes.tolist()))


class FillingPool(HardPool):
    """For a top-up: the items that the bands of similarity lack, until they lack none."""

    def __init__(
        self,
        word: WordToPair,
        top_up: TopUp,
        reader: UsageReader,
        used: UsedInCampaign,
        space: CollocateSpace,
        lookup: Lookup | None,
        shortfall: Shortfall,
    ) -> None:
        super().__init__(word, top_up.wanted, reader, used, space, lookup)
        self._top_up, self._shortfall = top_up, shortfall

    def is_full(self, items: int) -> bool:
        """Whether so many items are all that are wanted, or all that are still lacking."""
        return super().is_full(items) or items >= sum(self._shortfall.lacking().values())

    def use(self, usages: Iterable[ScoredUsage]) -> None:
        """Record the usages, and count the plan's items towards their bands."""
        for edge in self.plan():
            a, b = self.senses_of(edge)
            self._shortfall.add(SAME if a == b else DIFFERENT, self._collocates.similarity[edge])
        super().use(usages)

    def _demand(self) -> object:
        return self._shortfall.lacking()

    def _choose(self, pairs: HardPairs, costs: list[float]) -> list[Edge]:
        top_up = self._top_up
        return pairs.filling(self._shortfall.lacking(), top_up.per_adjective, top_up.decoys)


def is_too_narrow(words: Sequence[WordToPair], reader: UsageReader, space: CollocateSpace) -> bool:
    """Whether matching would cost over half of the balanced items, by a sample of words."""
    possible = matched = 0
    for word in words[:: 1 + len(words) // _SAMPLED_WORDS]:
        pool = HardPool(word, _SAMPLED_MIX, reader, UsedInCampaign(Quotas({})), space)
        same = [a == b for a, b in map(pool.senses_of, pool.plan())]
        matched += min(same.count(True), same.count(False))
        possible += min(best_mix(pool.sizes(), pool.distinctions, _SAMPLED_MIX))
    return 2 * matched <= possible


def _compared(
    collocates: list[str], senses: list[int], space: CollocateSpace, lookup: Lookup | None
) -> Collocates:
    known = [collocate in space.column_of for collocate in collocates]
    similarity, of_kinds = np.full((2, len(collocates), len(collocates)), np.nan)
    columns, cells = space.columns(collocates), np.outer(known, known).astype(bool)
    similarity[cells] = space.similarity(columns).ravel()
    of_kinds[cells] = space.kind_similarity(columns).ravel()
    parsed = list(map(Collocate.parse, collocates))
    of_lemmas = _lemma_cosines([each.lemma for each in parsed], lookup)
    relations = np.array([each.relation for each in parsed], dtype=str)
    share_relation = relations[:, None] == relations
    return Collocates(
        np.array(senses, dtype=np.intp), similarity, of_kinds, of_lemmas, share_relation
    )


def _lemma_cosines(lemmas: list[str], lookup: Lookup | None) -> NDArray[np.float64]:
    """One lemma in two relations has 1 even without a vector."""
    names = np.array(lemmas, dtype=str)
    cosines = np.where(names[:, None] == names, 1.0, np.nan)
    if lookup:
        found, vectors = lookup(list(dict.fromkeys(lemmas)))
        row_of = {lemma: row for row, lemma in enumerate(found)}
        known = [place for place, lemma in enumerate(lemmas) if lemma in row_of]
        rows = unit(vectors)[[row_of[lemmas[place]] for place in known]]
        cosines[np.ix_(known, known)] = rows @ rows.T
    return cosines


def _looseness(
    collocates: list[str], counts: NDArray[np.int64], space: CollocateSpace
) -> NDArray[np.float64]:
    """How far each is below the best in logDice. One that goes with any word calls up no sense."""
    freq = [
        space.freq[space.column_of[each]] if each in space.column_of else 0 for each in collocates
    ]
    log_dice = np.log2(counts / (counts.sum() + np.array(freq)))
    return np.asarray(log_dice.max(initial=-inf) - log_dice)


def _straying(collocates: Collocates, counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """How much nearer each is to the collocates of other senses than to the rest of its own."""
    similarity = np.nan_to_num(collocates.similarity)
    one_sense = np.equal.outer(collocates.senses, collocates.senses)

    def mean_over(wanted: NDArray[np.bool_]) -> NDArray[np.float64]:
        weights = wanted * np.log1p(counts) * (1 - np.eye(len(counts)))
        return np.asarray((similarity * weights).sum(axis=1) / weights.sum(axis=1).clip(1))

    return mean_over(~one_sense) - mean_over(one_sense)
