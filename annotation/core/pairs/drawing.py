"""Draws a campaign's pairs (section 5 of Héja and Ligeti-Nagy 2022).

No word stands with one collocate in two items, and no sentence stands in two either.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.aims import AIMS
from annotation.core.pairs.bands import Shortfall
from annotation.core.pairs.duplicates import UsedSentences
from annotation.core.pairs.hard_pool import FillingPool, HardPool, NarrowPool, is_too_narrow
from annotation.core.pairs.leaks import PairBalancer, UsagePair
from annotation.core.pairs.matching import Edge, WantedMix, best_mix
from annotation.core.pairs.recipe import ANY, HARD, TopUp
from annotation.core.pairs.source_filters import Quotas
from annotation.core.pairs.usage_pool import UsagePool, UsedInCampaign, collocates_needed, is_good
from annotation.core.pairs.usage_reader import ScoredUsage, UsageReader
from annotation.core.pairs.words import WordToPair
from annotation.core.pairs.yields import Yield, YieldLimit
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.candidates import MIN_SENSES
from induction.core.classes.collocate_space import CollocateSpace
from induction.core.vectors.store import Lookup

BATCH = 250
"""Words whose sentences are read together, in one pass over the corpus's shards."""


class PairDraw:
    """Iterating gives items for the words, the same for the same seed, and fills `yields`.

    Their part of speech is the reader's. `space` tells how alike collocates are, and `lookup` gives
    the word vectors by which their lemmas are matched too. `used` is what the campaign has already,
    and grows as items are drawn. A `top_up` replaces the recipe's number of items for each word,
    and fills the `shortfall` if there is one. `is_narrow` is found out unless it is given.
    """

    def __init__(
        self,
        words: Sequence[WordToPair],
        reader: UsageReader,
        space: CollocateSpace,
        *,
        lookup: Lookup | None = None,
        top_up: TopUp | None = None,
        shortfall: Shortfall | None = None,
        is_narrow: bool | None = None,
        used: UsedInCampaign | None = None,
        progress: Progress = SILENT,
    ) -> None:
        recipe = reader.recipe
        self._reader, self._space, self._progress = reader, space, progress
        self._lookup = lookup if AIMS[reader.pos].lemma_gap else None
        self._top_up, self._shortfall = top_up, shortfall
        self._used = used or UsedInCampaign(Quotas(recipe.quotas))
        self._balancer = PairBalancer()
        # Words with few collocates go first, in case two want one sentence. Under a quota they go
        # last: those with many collocates can do without the quota's sources, and leave room in it.
        self._words = sorted(words, key=_collocate_count, reverse=bool(recipe.quotas))
        if is_narrow is None and recipe.difficulty == HARD:
            is_narrow = is_too_narrow(self._words, reader, space)
        self.is_narrow = bool(is_narrow)
        self.yields: list[Yield] = []

    def __iter__(self) -> Iterator[ItemDraft]:
        self._reader.keep_open()
        self._progress.stage(_("Choosing sentences"), len(self._words))
        for start in range(0, len(self._words), BATCH):
            yield from self._drafts(list(self._pairs(self._words[start : start + BATCH])))

    def _pool(self, word: WordToPair) -> UsagePool:
        reader, used, recipe, top_up = self._reader, self._used, self._reader.recipe, self._top_up
        if len(word.senses) < MIN_SENSES:
            return UsagePool(word, WantedMix(0, 0), reader, used)
        if top_up and self._shortfall:
            return FillingPool(
                word, top_up, reader, used, self._space, self._lookup, self._shortfall
            )
        wanted = (top_up or recipe).wanted
        if recipe.difficulty == ANY:
            return UsagePool(word, wanted, reader, used)
        pool = NarrowPool if self.is_narrow else HardPool
        return pool(word, wanted, reader, used, self._space, self._lookup)

    def _pairs(self, words: Sequence[WordToPair]) -> Iterator[tuple[WordToPair, UsagePair]]:
        waiting = {word.lemma: self._pool(word) for word in words}
        while waiting:
            by_depth = defaultdict(list)
            for lemma, pool in list(waiting.items()):
                if reading := pool.next_reading():
                    for collocate, depth in reading:
                        by_depth[depth].append((lemma, collocate))
                elif (pairs := self._pair_usages(pool)) is not None:
                    yield from ((pool.word, pair) for pair in pairs)
                    del waiting[lemma]
                    self._progress.advance()
            for depth, phrases in by_depth.items():
                for (lemma, _collocate), usages in self._reader.read(phrases, depth).items():
                    waiting[lemma].add(usages)
                self._progress.advance(0)

    def _pair_usages(self, pool: UsagePool) -> list[UsagePair] | None:
        """None if it must plan again: a quota is full, or two of its sentences are nearly alike."""
        plan = pool.plan()
        needed = collocates_needed(plan)
        chosen = self._choose(pool, needed)
        if short := [group for group in needed if len(chosen[group]) < needed[group]]:
            for group in short:
                pool.limit(group, needed[group] - 1)
            return None
        senses = list(map(pool.senses_of, plan))
        self.yields.append(_yield_of(pool, senses, bool(self._used.quotas.percents)))
        pairs = self._balancer.pair_up(plan, senses, chosen, pool.equals_of, pool.rng)
        pool.use(scored for pair in pairs for scored, _sense in pair.usages)
        return pairs

    def _choose(self, pool: UsagePool, needed: Mapping[int, int]) -> dict[int, list[ScoredUsage]]:
        """The best usages or, if they overrun a quota, the best from outside it."""
        quotas = self._used.quotas

        def best_first(scored: ScoredUsage) -> tuple[bool, bool, float]:
            spares_quotas = is_good(scored) and not quotas.limiting(scored.source)
            return scored.marked_good, spares_quotas, scored.score

        def outside_quotas_first(scored: ScoredUsage) -> tuple[bool, tuple[bool, float]]:
            return not quotas.limiting(scored.source), scored.preference

        chosen = _take(pool, needed, quotas, best_first)
        if quotas.percents and sum(map(len, chosen.values())) < sum(needed.values()):
            return _take(pool, needed, quotas, outside_quotas_first)
        return chosen

    def _drafts(self, pairs: Sequence[tuple[WordToPair, UsagePair]]) -> Iterator[ItemDraft]:
        usages = [
            (scored, word.senses[sense].id) for word, pair in pairs for scored, sense in pair.usages
        ]
        drafts = iter(self._reader.drafts(usages))
        for word, (edge, _usages) in pairs:
            first, second = next(drafts), next(drafts)
            yield ItemDraft(
                word.lemma,
                (first, second),
                self._reader.pos,
                presupposed=SAME if edge[0] == edge[1] else DIFFERENT,
                distinction=word.describe(edge),
                method=word.method,
                rank=word.rank,
                similarity=self._space.similarity_of(first.noun, second.noun),
            )


def _collocate_count(word: WordToPair) -> tuple[int, str]:
    return sum(len(sense.collocates) for sense in word.senses), word.lemma


def _take(
    pool: UsagePool,
    needed: Mapping[int, int],
    quotas: Quotas,
    preference: Callable[[ScoredUsage], Any],
) -> dict[int, list[ScoredUsage]]:
    """For each group, up to the `needed` usages of different collocates, the preferred first."""
    offers = [(scored, group) for group in needed for scored in pool.free(group)]
    pool.rng.shuffle(offers)
    offers.sort(key=lambda offer: preference(offer[0]), reverse=True)

    chosen: dict[int, list[ScoredUsage]] = {group: [] for group in needed}
    room, collocates, sentences = quotas.room(sum(needed.values())), set(), UsedSentences()
    for scored, group in offers:
        if len(chosen[group]) == needed[group] or scored.usage.noun in collocates:
            continue
        limiting = quotas.limiting(scored.source)
        if scored.wording in sentences or any(room[pattern] <= 0 for pattern in limiting):
            continue
        chosen[group].append(scored)
        collocates.add(scored.usage.noun)
        sentences.add(scored.wording)
        for pattern in limiting:
            room[pattern] -= 1
    return chosen


def _yield_of(pool: UsagePool, plan: Sequence[Edge], has_quotas: bool) -> Yield:
    """Its limit is the first constraint whose removal would have allowed more items."""
    usable = pool.sizes(within_limits=False)
    unused, attested = list(map(len, pool.unused)), list(map(len, pool.attested))
    all_pairs = list(combinations(range(len(usable)), 2))
    relaxations = (
        (YieldLimit.SIMILARITY, pool.sizes(), pool.distinctions),
        (YieldLimit.QUOTA if has_quotas else YieldLimit.SENTENCES, usable, pool.distinctions),
        (YieldLimit.SUSPENDED, usable, all_pairs),
        (YieldLimit.SENTENCES, attested, all_pairs),
        (YieldLimit.UNATTESTED, unused, all_pairs),
    )
    if len(usable) < MIN_SENSES:
        limit = YieldLimit.ONE_SENSE
    elif pool.is_full(len(plan)):
        limit = YieldLimit.FULL
    else:
        limits = (
            limit
            for limit, sizes, distinctions in relaxations
            if sum(best_mix(sizes, distinctions, pool.wanted)) > len(plan)
        )
        limit = next(limits, YieldLimit.COLLOCATES)
    lemma, same = pool.word.lemma, sum(a == b for a, b in plan)
    return Yield(lemma, len(usable), sum(unused), sum(attested), same, len(plan) - same, limit)
