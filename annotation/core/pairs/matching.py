"""Which senses to pair, and how often.

Each noun may stand in one item. Nouns of a sense are interchangeable, so this is a b-matching on
the graph of senses: a sense's capacity is its number of nouns, an edge is a `different` item and
a loop is a `same` one. Senses are numbered from 0 here.
"""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from annotation.core.formats.labels import DIFFERENT, SAME, Mix

Edge = tuple[int, int]
"""Two senses, the lower number first, or one sense twice."""


class Wanted(NamedTuple):
    """At most so many items of each label."""

    same: int
    different: int
    first: str = ""
    """If set, the other label is only added once this one is complete."""

    @classmethod
    def share(cls, items: int, different_percent: int) -> "Wanted":
        """
        >>> Wanted.share(10, 67)
        Wanted(same=3, different=7, first='')
        """
        different = (items * different_percent + 50) // 100
        return cls(items - different, different)

    def allows(self, mix: Mix) -> bool:
        if self.first == SAME:
            return mix.same == self.same or not mix.different
        if self.first == DIFFERENT:
            return mix.different == self.different or not mix.same
        return True

    def preference(self, mix: Mix) -> tuple[int, int, int]:
        """Most items, then the share nearest to the wanted one, then the scarcer `different`."""
        skew = abs(mix.same * self.different - mix.different * self.same)
        return sum(mix), -skew, mix.different


def best_mix(sizes: Sequence[int], rivals: Collection[Edge], wanted: Wanted) -> Mix:
    """The preferred numbers of items among all that can be had. Exact.

    `sizes` are the senses' numbers of nouns, and `rivals` the pairs that may be called different.

    >>> best_mix([7, 7], [(0, 1)], Wanted(same=3, different=7))
    Mix(same=2, different=5)
    """
    mixes = map(Mix._make, product(range(wanted.same + 1), range(wanted.different + 1)))
    possible = (mix for mix in mixes if 2 * sum(mix) <= sum(sizes) and wanted.allows(mix))
    ranked = sorted(possible, key=wanted.preference, reverse=True)
    return next(mix for mix in ranked if _fits(sizes, rivals, mix))


def match(
    sizes: Sequence[int], rivals: Mapping[Edge, float], wanted: Wanted, chance: random.Random
) -> list[Edge]:
    """The best mix, shared out over the senses. `rivals` gives each pair's confidence.

    Items are dealt like seats, by highest averages: a pair's claim is its squared confidence over
    one more than the items that it has. No claim is met that would put the rest out of reach.
    """
    left, rest = list(sizes), best_mix(sizes, rivals, wanted)
    loops = {(sense, sense): 1.0 for sense in range(len(sizes))}
    dealt: Counter[Edge] = Counter()
    lots = {edge: chance.random() for edge in (*rivals, *loops)}

    def claim(edge: Edge, confidence: float) -> tuple[float, int, float]:
        used = sum(sizes[sense] - left[sense] for sense in edge)
        return confidence**2 / (1 + dealt[edge]), -used, lots[edge]

    while any(rest):
        if rest.different:
            edges, rest = rivals, Mix(rest.same, rest.different - 1)
        else:
            edges, rest = loops, Mix(rest.same - 1, 0)
        claims = sorted(((claim(*entry), entry[0]) for entry in edges.items()), reverse=True)
        edge = next(edge for _claim, edge in claims if _fits(_without(left, edge), rivals, rest))
        left = _without(left, edge)
        dealt[edge] += 1
    return list(dealt.elements())


def _without(sizes: Sequence[int], edge: Edge) -> list[int]:
    left = list(sizes)
    for sense in edge:
        left[sense] -= 1
    return left


def _fits(sizes: Sequence[int], rivals: Collection[Edge], mix: Mix) -> bool:
    if min(sizes, default=0) < 0 or not _fits_if_all_are_rivals(sizes, mix):
        return False
    if not mix.different or len(rivals) == len(sizes) * (len(sizes) - 1) // 2:
        return True
    stocked = [sense for sense, size in enumerate(sizes) if size]
    usable = [edge for edge in combinations(stocked, 2) if edge in rivals]
    return bool(usable) and _fits_by_integer_program(sizes, usable, mix)


def _fits_if_all_are_rivals(sizes: Sequence[int], mix: Mix) -> bool:
    """Loops do least harm on the largest sense, and the rest pairs off unless one dominates."""
    if sum(size // 2 for size in sizes) < mix.same:
        return False
    left = list(sizes)
    for _loop in range(mix.same):
        left[left.index(max(left))] -= 2
    return mix.different <= min(sum(left) // 2, sum(left) - max(left, default=0))


def _fits_by_integer_program(sizes: Sequence[int], rivals: list[Edge], mix: Mix) -> bool:
    from scipy.optimize import LinearConstraint, milp

    senses = range(len(sizes))
    edges = [*rivals, *zip(senses, senses, strict=True)]
    nouns_used = [[edge.count(sense) for edge in edges] for sense in senses]
    labels = [[a == b for a, b in edges], [a != b for a, b in edges]]
    constraints = [LinearConstraint(nouns_used, ub=sizes), LinearConstraint(labels, mix, mix)]
    return bool(milp([0] * len(edges), constraints=constraints, integrality=1).success)
