"""How many items of each adjective and label a release takes, and into which split."""

import heapq
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from annotation.core.formats.labels import Mix
from annotation.core.formats.records import SPLITS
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
    """The most items of each lemma that the limit and balancing allow, as even as they can be."""
    taken = {lemma: _evenly(mix, options.per_adjective) for lemma, mix in available.items()}
    if not options.balance:
        return taken
    total = _sum(taken.values())
    if total.same >= total.different:
        return _without_surplus_of_same(taken, available)
    return _swapped(_without_surplus_of_same(_swapped(taken), _swapped(available)))


def _without_surplus_of_same(
    taken: Mapping[str, Mix], available: Mapping[str, Mix]
) -> dict[str, Mix]:
    mixes, total = dict(taken), _sum(taken.values())
    surplus = total.same - total.different

    def can_exchange(lemma: str) -> bool:
        return mixes[lemma].same > 0 and mixes[lemma].different < available[lemma].different

    # Exchanging a `same` item for a `different` one costs no item, so it comes before dropping.
    for lemma in islice(_most_lopsided(mixes, can_exchange), surplus // 2):
        mixes[lemma] = Mix(mixes[lemma].same - 1, mixes[lemma].different + 1)
        surplus -= 2
    for lemma in islice(_most_lopsided(mixes, lambda lemma: mixes[lemma].same > 0), surplus):
        mixes[lemma] = Mix(mixes[lemma].same - 1, mixes[lemma].different)
    return mixes


def _most_lopsided(mixes: Mapping[str, Mix], is_eligible: Callable[[str], bool]) -> Iterator[str]:
    """Each time, the eligible lemma that leans most to `same`. The caller then changes its mix."""

    def entry(place: int, lemma: str) -> tuple[int, int, str]:
        return mixes[lemma].different - mixes[lemma].same, place, lemma

    queue = [entry(place, lemma) for place, lemma in enumerate(mixes)]
    heapq.heapify(queue)
    while queue:
        _lean, place, lemma = heapq.heappop(queue)
        if is_eligible(lemma):
            yield lemma
            heapq.heappush(queue, entry(place, lemma))


def _swapped(mixes: Mapping[str, Mix]) -> dict[str, Mix]:
    return {lemma: Mix(mix.different, mix.same) for lemma, mix in mixes.items()}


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
