"""Draws a campaign's pairs (section 5 of Héja and Ligeti-Nagy 2022).

No adjective–noun pair stands in two items, and no sentence either.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.adjectives import Adjective
from annotation.core.pairs.duplicates import UsedSentences
from annotation.core.pairs.leaks import Balancer, Pairing
from annotation.core.pairs.library import Example, Library
from annotation.core.pairs.matching import Edge, Wanted, best_mix
from annotation.core.pairs.source_filters import Quotas
from annotation.core.pairs.stock import Stock, Taken, is_good, nouns_needed
from annotation.core.pairs.yields import Limit, Yield
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.candidates import MIN_SENSES

BATCH = 250
"""Adjectives whose sentences are read together, in one pass over the corpus's shards."""


class Drawing:
    """Iterating gives the items, the same ones for the same seed, and fills `yields`."""

    def __init__(
        self,
        adjectives: Sequence[Adjective],
        library: Library,
        *,
        wanted: Wanted | None = None,
        taken: Taken | None = None,
        progress: Progress = SILENT,
    ) -> None:
        recipe = library.recipe
        self._library, self._progress = library, progress
        self._wanted = wanted or Wanted.share(recipe.per_adjective, recipe.different_percent)
        self._taken = taken or Taken(Quotas(recipe.quotas))
        self._balancer = Balancer()
        # The poor choose first where two adjectives want one sentence. Under a quota the rich do,
        # since they can leave its room to those who have no other sentences.
        self._adjectives = sorted(adjectives, key=_wealth, reverse=bool(recipe.quotas))
        self.yields: list[Yield] = []

    def __iter__(self) -> Iterator[ItemDraft]:
        self._library.keep_open()
        self._progress.stage(_("Choosing sentences"), len(self._adjectives))
        for start in range(0, len(self._adjectives), BATCH):
            yield from self._drafts(list(self._pairings(self._adjectives[start : start + BATCH])))

    def _pairings(self, adjectives: Sequence[Adjective]) -> Iterator[tuple[Adjective, Pairing]]:
        waiting = {
            adjective.lemma: Stock(
                adjective, self._wanted_of(adjective), self._library, self._taken
            )
            for adjective in adjectives
        }
        while waiting:
            by_depth = defaultdict(list)
            for lemma, stock in list(waiting.items()):
                if reading := stock.next_reading():
                    for noun, depth in reading:
                        by_depth[depth].append((lemma, noun))
                else:
                    yield from ((stock.adjective, pairing) for pairing in self._settle(stock))
                    del waiting[lemma]
                    self._progress.advance()
            for depth, phrases in by_depth.items():
                for (lemma, _noun), examples in self._library.read(phrases, depth).items():
                    waiting[lemma].add(examples)
                self._progress.advance(0)

    def _wanted_of(self, adjective: Adjective) -> Wanted:
        return self._wanted if len(adjective.senses) >= MIN_SENSES else Wanted(0, 0)

    def _settle(self, stock: Stock) -> list[Pairing]:
        usable = stock.sizes()
        sizes = list(usable)
        while True:
            plan = stock.plan(sizes)
            needed = nouns_needed(plan)
            chosen = self._choose(stock, needed)
            short = [sense for sense in needed if len(chosen[sense]) < needed[sense]]
            if not short:
                break
            for sense in short:  # a quota is full, or two of its sentences are nearly alike
                sizes[sense] = needed[sense] - 1
        for examples in chosen.values():
            for example in examples:
                phrase = stock.adjective.lemma, example.usage.noun
                self._taken.add(phrase, example.wording, example.source)
        self.yields.append(_yield_of(stock, plan, usable, bool(self._taken.quotas.percents)))
        return self._balancer.pair_up(plan, chosen, stock.chance)

    def _choose(self, stock: Stock, needed: Mapping[int, int]) -> dict[int, list[Example]]:
        """The best examples or, if they overrun a quota, the best from outside it."""
        quotas = self._taken.quotas

        def best(example: Example) -> tuple[bool, bool, float]:
            spares_quotas = is_good(example) and not quotas.limiting(example.source)
            return example.marked_good, spares_quotas, example.score

        def thriftiest(example: Example) -> tuple[bool, tuple[bool, float]]:
            return not quotas.limiting(example.source), example.merit

        chosen = _take(stock, needed, quotas, best)
        if quotas.percents and sum(map(len, chosen.values())) < sum(needed.values()):
            return _take(stock, needed, quotas, thriftiest)
        return chosen

    def _drafts(self, pairings: Sequence[tuple[Adjective, Pairing]]) -> Iterator[ItemDraft]:
        examples = [
            (example, adjective.senses[sense].id)
            for adjective, pairing in pairings
            for example, sense in pairing.examples
        ]
        usages = iter(self._library.drafts(examples))
        for adjective, (edge, _examples) in pairings:
            yield ItemDraft(
                adjective.lemma,
                (next(usages), next(usages)),
                presupposed=SAME if edge[0] == edge[1] else DIFFERENT,
                distinction=adjective.distinction(edge),
                method=adjective.method,
                rank=adjective.rank,
            )


def _wealth(adjective: Adjective) -> tuple[int, str]:
    return sum(len(sense.nouns) for sense in adjective.senses), adjective.lemma


def _take(
    stock: Stock, needed: Mapping[int, int], quotas: Quotas, merit: Callable[[Example], Any]
) -> dict[int, list[Example]]:
    offers = [(example, sense) for sense in needed for example in stock.free(sense)]
    stock.chance.shuffle(offers)
    offers.sort(key=lambda offer: merit(offer[0]), reverse=True)

    chosen: dict[int, list[Example]] = {sense: [] for sense in needed}
    room, nouns, sentences = quotas.room(sum(needed.values())), set(), UsedSentences()
    for example, sense in offers:
        if len(chosen[sense]) == needed[sense] or example.usage.noun in nouns:
            continue
        limiting = quotas.limiting(example.source)
        if example.wording in sentences or any(room[pattern] <= 0 for pattern in limiting):
            continue
        chosen[sense].append(example)
        nouns.add(example.usage.noun)
        sentences.add(example.wording)
        for pattern in limiting:
            room[pattern] -= 1
    return chosen


def _yield_of(stock: Stock, plan: Sequence[Edge], usable: list[int], has_quotas: bool) -> Yield:
    """The limit is the first thing without which there would have been more items."""
    unused, attested = list(map(len, stock.unused)), list(map(len, stock.attested))
    all_pairs = list(combinations(range(len(usable)), 2))
    had_there_been = (
        (Limit.QUOTA if has_quotas else Limit.SENTENCES, usable, stock.rivals),
        (Limit.SUSPENDED, usable, all_pairs),
        (Limit.SENTENCES, attested, all_pairs),
        (Limit.UNATTESTED, unused, all_pairs),
    )
    if len(usable) < MIN_SENSES:
        limit = Limit.ONE_SENSE
    elif len(plan) == stock.wanted.same + stock.wanted.different:
        limit = Limit.FULL
    else:
        limits = (
            limit
            for limit, sizes, rivals in had_there_been
            if sum(best_mix(sizes, rivals, stock.wanted)) > len(plan)
        )
        limit = next(limits, Limit.NOUNS)
    same = sum(a == b for a, b in plan)
    return Yield(
        stock.adjective.lemma,
        len(usable),
        sum(unused),
        sum(attested),
        same,
        len(plan) - same,
        limit,
    )
