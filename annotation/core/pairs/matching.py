"""Which senses to pair, and how often.

Each collocate may stand in one item. Those of a sense are interchangeable, so this is a b-matching
on the graph of senses: a sense's capacity is its number of collocates, an edge is a `different`
item and a loop is a `same` one. Senses are numbered from 0 here.
"""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, combinations, product, zip_longest
from typing import NamedTuple

from annotation.core.formats.labels import DIFFERENT, SAME, LabelMix

Edge = tuple[int, int]
"""Two senses, the lower number first, or one sense twice."""


class WantedMix(NamedTuple):
    """At most so many items of each label."""

    same: int
    different: int
    first: str = ""
    """If set, the other label is only added once this one is complete."""

    @classmethod
    def share(cls, items: int, different_percent: int) -> "WantedMix":
        """So many items, of which that percentage are `different`.

        >>> WantedMix.share(10, 67)
        WantedMix(same=3, different=7, first='')
        """
        different = (items * different_percent + 50) // 100
        return cls(items - different, different)

    @property
    def most_of_a_sense(self) -> int:
        """How many collocates of one sense all the items together could use."""
        return 2 * self.same + self.different

    def allows(self, mix: LabelMix) -> bool:
        """Whether the mix completes the label `first` before it has any of the other."""
        if self.first == SAME:
            return mix.same == self.same or not mix.different
        if self.first == DIFFERENT:
            return mix.different == self.different or not mix.same
        return True

    def in_turn(self) -> list[str]:
        """The labels of the items, by turns while both last, since a release takes them evenly.

        >>> WantedMix(same=2, different=3).in_turn()
        ['same', 'different', 'same', 'different', 'different']
        """
        turns = zip_longest([SAME] * self.same, [DIFFERENT] * self.different)
        return sorted(filter(None, chain(*turns)), key=lambda label: label != self.first)

    def preference(self, mix: LabelMix) -> tuple[int, int, int]:
        """Higher is better: more items, then nearer the wanted share, then more `different`."""
        skew = abs(mix.same * self.different - mix.different * self.same)
        return sum(mix), -skew, mix.different


def best_mix(sizes: Sequence[int], distinctions: Collection[Edge], wanted: WantedMix) -> LabelMix:
    """The preferred numbers of items among all that can be had. Exact.

    `sizes` are the senses' numbers of collocates, and `distinctions` the pairs of senses that may
    be called different.

    >>> best_mix([7, 7], [(0, 1)], WantedMix(same=3, different=7))
    LabelMix(same=2, different=5)
    """
    mixes = map(LabelMix._make, product(range(wanted.same + 1), range(wanted.different + 1)))
    possible = (mix for mix in mixes if 2 * sum(mix) <= sum(sizes) and wanted.allows(mix))
    ranked = sorted(possible, key=wanted.preference, reverse=True)
    return next(mix for mix in ranked if _fits(sizes, distinctions, mix))


def plan_items(
    sizes: Sequence[int], distinctions: Mapping[Edge, float], wanted: WantedMix, rng: random.Random
) -> list[Edge]:
    """The senses of each item of the best mix. `distinctions` gives each pair's confidence.

    Items are shared out like seats, by highest averages: a pair's claim is its squared confidence
    divided by one more than the items that it has. A claim is passed over if meeting it would leave
    too few collocates for the remaining items.
    """
    left, rest = list(sizes), best_mix(sizes, distinctions, wanted)
    loops = {(sense, sense): 1.0 for sense in range(len(sizes))}
    dealt: Counter[Edge] = Counter()
    tie_breakers = {edge: rng.random() for edge in (*distinctions, *loops)}

    def claim(edge: Edge, confidence: float) -> tuple[float, int, float]:
        used = sum(sizes[sense] - left[sense] for sense in edge)
        return confidence**2 / (1 + dealt[edge]), -used, tie_breakers[edge]

    while any(rest):
        if rest.different:
            edges, rest = distinctions, LabelMix(rest.same, rest.different - 1)
        else:
            edges, rest = loops, LabelMix(rest.same - 1, 0)
        claims = sorted(((claim(*entry), entry[0]) for entry in edges.items()), reverse=True)
        edge = next(
            edge for _claim, edge in claims if _fits(_without(left, edge), distinctions, rest)
        )
        left = _without(left, edge)
        dealt[edge] += 1
    return list(dealt.elements())


def _without(sizes: Sequence[int], edge: Edge) -> list[int]:
    left = list(sizes)
    for sense in edge:
        left[sense] -= 1
    return left


def _fits(sizes: Sequence[int], distinctions: Collection[Edge], mix: LabelMix) -> bool:
    """Whether senses with so many collocates can give the mix."""
    if min(sizes, default=0) < 0 or not _fits_if_all_differ(sizes, mix):
        return False
    if not mix.different or len(distinctions) == len(sizes) * (len(sizes) - 1) // 2:
        return True
    with_collocates = [sense for sense, size in enumerate(sizes) if size]
    usable = [edge for edge in combinations(with_collocates, 2) if edge in distinctions]
    return bool(usable) and _fits_by_integer_program(sizes, usable, mix)


def _fits_if_all_differ(sizes: Sequence[int], mix: LabelMix) -> bool:
    """`same` items come from the largest sense; the rest pair off unless one sense dominates."""
    if sum(size // 2 for size in sizes) < mix.same:
        return False
    left = list(sizes)
    for _loop in range(mix.same):
        left[left.index(max(left))] -= 2
    return mix.different <= min(sum(left) // 2, sum(left) - max(left, default=0))


def _fits_by_integer_program(sizes: Sequence[int], distinctions: list[Edge], mix: LabelMix) -> bool:
    from scipy.optimize import LinearConstraint, milp

    senses = range(len(sizes))
    edges = [*distinctions, *zip(senses, senses, strict=True)]
    collocates_used = [[edge.count(sense) for edge in edges] for sense in senses]
    labels = [[a == b for a, b in edges], [a != b for a, b in edges]]
    constraints = [LinearConstraint(collocates_used, ub=sizes), LinearConstraint(labels, mix, mix)]
    return bool(milp([0] * len(edges), constraints=constraints, integrality=1).success)
