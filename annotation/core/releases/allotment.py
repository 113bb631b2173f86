"""How many items of each adjective and label a release takes, and into which split."""

import heapq
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from annotation.core.formats.records import SPLITS
from annotation.core.pairs.matching import Mix
from annotation.core.releases.options import Options
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _


class Share(NamedTuple):
    split: str
    mix: Mix


@dataclass(frozen=True)
class Ties:
    """What binds adjectives to a split, or to each other."""

    kin: Mapping[str, Iterable[str]] = field(default_factory=dict)
    earlier: Mapping[str, str] = field(default_factory=dict)
    """The split of each adjective that has been released before."""


def allot(available: Mapping[str, Mix], options: Options, ties: Ties) -> dict[str, Share]:
    """No adjective is in two splits and, if wanted, each split is balanced by itself."""
    chance = random.Random(options.seed)
    shuffled = {
        lemma: available[lemma] for lemma in chance.sample(sorted(available), len(available))
    }
    splits = _split(limited(shuffled, options), options, ties)
    return {
        lemma: Share(split, mix)
        for split in SPLITS
        for lemma, mix in limited(
            {lemma: mix for lemma, mix in shuffled.items() if splits[lemma] == split}, options
        ).items()
    }


def limited(available: Mapping[str, Mix], options: Options) -> dict[str, Mix]:
    """As many items as limit and balance allow, with each adjective as even as it can be."""
    taken = {lemma: list(_evenly(mix, options.per_adjective)) for lemma, mix in available.items()}
    surplus = sum(same - different for same, different in taken.values()) * options.balance
    more, fewer = (0, 1) if surplus > 0 else (1, 0)
    surplus = abs(surplus)

    for exchanging in (True, False):  # an exchange closes the gap by two, and costs no item
        queue = [(mix[fewer] - mix[more], n, lemma) for n, (lemma, mix) in enumerate(taken.items())]
        heapq.heapify(queue)
        while queue and surplus > exchanging:
            _lean, order, lemma = heapq.heappop(queue)
            mix = taken[lemma]
            if mix[more] and (not exchanging or mix[fewer] < available[lemma][fewer]):
                mix[more] -= 1
                mix[fewer] += exchanging
                surplus -= 1 + exchanging
                heapq.heappush(queue, (mix[fewer] - mix[more], order, lemma))
    return {lemma: Mix(*mix) for lemma, mix in taken.items()}


@lru_cache(1 << 12)
def _evenly(mix: Mix, limit: int) -> Mix:
    total = min(sum(mix), limit or sum(mix))
    same = min(mix.same, max(total // 2, total - mix.different))
    return Mix(same, total - same)


def _split(mixes: Mapping[str, Mix], options: Options, ties: Ties) -> dict[str, str]:
    """Families go, largest first, where they bring both labels nearest to the wanted shares."""
    shares = options.shares
    earlier = {} if options.resplit else ties.earlier
    if unwanted := {earlier[lemma] for lemma in mixes if lemma in earlier} - shares.keys():
        message = _(
            "An earlier release has adjectives in {splits}, and they keep their split. "
            "Give it a share, or choose to split afresh."
        )
        raise Refused(message.format(splits=", ".join(sorted(unwanted))))

    totals = _sum(mixes.values())
    lack = {split: [total * share for total in totals] for split, share in shares.items()}
    splits = {}

    def place(lemmas: list[str], mix: Mix, split: str) -> None:
        splits.update(dict.fromkeys(lemmas, split))
        for label, count in enumerate(mix):
            lack[split][label] -= count

    def strain(split: str, mix: Mix) -> float:
        """The rise in chi-squared."""
        (same, different), (lacks_same, lacks_different) = mix, lack[split]
        rise = same * (same - 2 * lacks_same) + different * (different - 2 * lacks_different)
        return rise / shares[split]

    free = []
    for family in _families(mixes, ties.kin):
        present = [lemma for lemma in family if lemma in mixes]
        home = next((earlier[lemma] for lemma in family if earlier.get(lemma) in shares), None)
        if home is None:
            free.append((_sum(mixes[lemma] for lemma in present), present))
        else:
            for lemma in present:
                place([lemma], mixes[lemma], earlier.get(lemma, home))
    for mix, family in sorted(free, key=lambda entry: -sum(entry[0])):
        place(family, mix, min(shares, key=lambda split: strain(split, mix)))
    return splits


def _families(lemmas: Iterable[str], kin: Mapping[str, Iterable[str]]) -> list[list[str]]:
    if not kin:
        return [[lemma] for lemma in lemmas]
    import networkx as nx

    graph = nx.Graph()
    graph.add_nodes_from(lemmas)
    graph.add_edges_from((lemma, other) for lemma in sorted(kin) for other in kin[lemma])
    return [sorted(family) for family in nx.connected_components(graph)]


def _sum(mixes: Iterable[Mix]) -> Mix:
    same = different = 0
    for mix in mixes:
        same += mix.same
        different += mix.different
    return Mix(same, different)
