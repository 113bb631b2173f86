"""How many items of each word and label a release takes, and into which split."""

import heapq
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from annotation.core.campaigns.parts_of_speech import in_order
from annotation.core.formats.labels import LabelMix
from annotation.core.formats.records import SPLITS, split_in_words
from annotation.core.releases.options import ReleaseOptions
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key

_NONE = LabelMix(0, 0)


class Allotment(NamedTuple):
    """A word's split, and how many of its items the release takes."""

    split: str
    mix: LabelMix


@dataclass(frozen=True)
class SplitConstraints:
    """What binds lemmas to a split or to each other, and items to the release.

    Splits go by lemma alone, so that one spelling under two parts of speech stays in one.
    """

    related: Mapping[str, Iterable[str]] = field(default_factory=dict)
    """For each lemma, those that must be in its split."""
    earlier: Mapping[str, str] = field(default_factory=dict)
    """The split of each lemma that has been released before."""
    kept: Mapping[str, LabelMix] = field(default_factory=dict)
    """How many of each word's available items are carried over from an earlier release."""
    keep_all: bool = False
    """Whether those stay even where no other items can restore the balance."""
    words: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """By part of speech and lemma: the spelling under which its word's items are counted."""

    def word_of(self, pos: str, lemma: str) -> str:
        """The one lemma that stands for all the spellings of this word."""
        lemma = word_key(lemma)
        return self.words.get((pos, lemma), lemma)

    def with_spellings_together(
        self, lemmas: Iterable[str], key: Callable[[str], str]
    ) -> "SplitConstraints":
        """The constraints, with all lemmas that have the same `key` bound to one split.

        Spellings that were released in different splits meet in the one nearest to `train`, since
        a system may have learnt from it.
        """
        by_key = defaultdict(list)
        for lemma in sorted({*lemmas, *self.earlier}.union(*self.related.values())):
            by_key[key(lemma)].append(lemma)
        related, earlier = dict(self.related), dict(self.earlier)
        for first, *others in by_key.values():
            if others:
                related[first] = [*related.get(first, ()), *others]
                if splits := [earlier[each] for each in (first, *others) if each in earlier]:
                    earlier |= dict.fromkeys([first, *others], min(splits, key=SPLITS.index))
        return replace(self, related=related, earlier=earlier)


def allot_each(
    available: Mapping[str, Mapping[str, LabelMix]],
    kept: Mapping[str, Mapping[str, LabelMix]],
    options: ReleaseOptions,
    constraints: SplitConstraints,
) -> dict[str, dict[str, Allotment]]:
    """`allot` for each part of speech, so that each is balanced and split by itself."""
    allotted, earlier = {}, dict(constraints.earlier)
    for pos in in_order(available):
        own = replace(constraints, earlier=earlier, kept=kept.get(pos, {}))
        allotted[pos] = allot(available[pos], options, own)
        earlier |= {lemma: allotment.split for lemma, allotment in allotted[pos].items()}
    return allotted


def allot(
    available: Mapping[str, LabelMix], options: ReleaseOptions, constraints: SplitConstraints
) -> dict[str, Allotment]:
    """Each lemma's split and number of items, from how many it has of each label.

    No lemma is in two splits and, if the options ask for it, each split is balanced by itself.
    """
    rng = random.Random(options.seed)
    shuffled = {lemma: available[lemma] for lemma in rng.sample(sorted(available), len(available))}
    splits = _split(within_limits(shuffled, options, constraints), options, constraints)
    return {
        lemma: Allotment(split, mix)
        for split in SPLITS
        for lemma, mix in within_limits(
            {lemma: mix for lemma, mix in shuffled.items() if splits[lemma] == split},
            options,
            constraints,
        ).items()
    }


def within_limits(
    available: Mapping[str, LabelMix], options: ReleaseOptions, constraints: SplitConstraints
) -> dict[str, LabelMix]:
    """The most items of each lemma that the limit and balancing allow, as even as they can be."""

    def filled_up(least: Mapping[str, LabelMix]) -> dict[str, LabelMix]:
        taken = {
            lemma: _evenly(mix, options.per_adjective, least.get(lemma, _NONE))
            for lemma, mix in available.items()
        }
        return _balanced(taken, available, least) if options.balance else taken

    # Spellings that were released as two words can have more items between them than the limit.
    limit = 0 if constraints.keep_all else options.per_adjective
    kept = {lemma: _evenly(mix, limit) for lemma, mix in constraints.kept.items()}
    taken = filled_up(kept)
    if kept and options.balance and not constraints.keep_all:
        return filled_up(_balanced(taken, available, {}))
    return taken


def _balanced(
    taken: Mapping[str, LabelMix], available: Mapping[str, LabelMix], least: Mapping[str, LabelMix]
) -> dict[str, LabelMix]:
    """As near to balance as it comes while each lemma keeps the `least` of each label."""
    mixes, total = dict(taken), _sum(taken.values())
    surplus = total.same - total.different
    if surplus < 0:
        return _swapped(_balanced(_swapped(taken), _swapped(available), _swapped(least)))

    def can_drop(lemma: str) -> bool:
        return mixes[lemma].same > least.get(lemma, _NONE).same

    def can_exchange(lemma: str) -> bool:
        return can_drop(lemma) and mixes[lemma].different < available[lemma].different

    # Exchanging a `same` item for a `different` one costs no item, so it comes before dropping.
    for lemma in islice(_most_lopsided(mixes, can_exchange), surplus // 2):
        mixes[lemma] = LabelMix(mixes[lemma].same - 1, mixes[lemma].different + 1)
        surplus -= 2
    for lemma in islice(_most_lopsided(mixes, can_drop), surplus):
        mixes[lemma] = LabelMix(mixes[lemma].same - 1, mixes[lemma].different)
    return mixes


def _most_lopsided(
    mixes: Mapping[str, LabelMix], is_eligible: Callable[[str], bool]
) -> Iterator[str]:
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


def _swapped(mixes: Mapping[str, LabelMix]) -> dict[str, LabelMix]:
    return {lemma: LabelMix(mix.different, mix.same) for lemma, mix in mixes.items()}


def _evenly(mix: LabelMix, limit: int, least: LabelMix = _NONE) -> LabelMix:
    """Up to `limit` of the items, or all if it is 0, with the labels as even as they can be."""
    total = max(min(sum(mix), limit or sum(mix)), sum(least))
    same = min(mix.same, max(total // 2, total - mix.different))
    same = min(max(same, least.same), total - least.different)
    return LabelMix(same, total - same)


def _split(
    mixes: Mapping[str, LabelMix], options: ReleaseOptions, constraints: SplitConstraints
) -> dict[str, str]:
    """Groups of related lemmas go, largest first, where they best fill both labels' shares."""
    shares, earlier = options.shares, constraints.earlier
    if unwanted := {earlier[lemma] for lemma in mixes if lemma in earlier} - shares.keys():
        message = _(
            "An earlier release has words in {splits}, and they keep their split. "
            "Give it a share, or choose to split afresh."
        )
        raise Refused(message.format(splits=", ".join(map(split_in_words, sorted(unwanted)))))

    totals = _sum(mixes.values())
    room = {split: [total * share for total in totals] for split, share in shares.items()}
    splits = {}

    def place(lemmas: list[str], mix: LabelMix, split: str) -> None:
        splits.update(dict.fromkeys(lemmas, split))
        for label, count in enumerate(mix):
            room[split][label] -= count

    def cost(split: str, mix: LabelMix) -> float:
        """How much further from its share these items would put the split, by chi-squared."""
        (same, different), (same_room, different_room) = mix, room[split]
        rise = same * (same - 2 * same_room) + different * (different - 2 * different_room)
        return rise / shares[split]

    free = []
    for group in _related_groups(mixes, constraints.related):
        present = [lemma for lemma in group if lemma in mixes]
        earlier_split = next(
            (earlier[lemma] for lemma in group if earlier.get(lemma) in shares), None
        )
        if earlier_split is None:
            free.append((_sum(mixes[lemma] for lemma in present), present))
        else:
            for lemma in present:
                place([lemma], mixes[lemma], earlier.get(lemma, earlier_split))
    for mix, group in sorted(free, key=lambda entry: -sum(entry[0])):
        place(group, mix, min(shares, key=lambda split: cost(split, mix)))
    return splits


def _related_groups(lemmas: Iterable[str], related: Mapping[str, Iterable[str]]) -> list[list[str]]:
    if not related:
        return [[lemma] for lemma in lemmas]
    import networkx as nx

    graph = nx.Graph()
    graph.add_nodes_from(lemmas)
    graph.add_edges_from((lemma, other) for lemma in sorted(related) for other in related[lemma])
    return [sorted(group) for group in nx.connected_components(graph)]


def _sum(mixes: Iterable[LabelMix]) -> LabelMix:
    same = different = 0
    for mix in mixes:
        same += mix.same
        different += mix.different
    return LabelMix(same, different)
