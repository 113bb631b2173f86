"""Chooses one word's pairs of collocates so that neither similarity nor relation tells the label.

This is greedy nearest-neighbour matching with a caliper, as in observational studies (Rosenbaum and
Rubin 1985): each `same` pair is followed by `different` pairs that are as alike as it is. A word is
planned again whenever a collocate turns out to have no sentence, so a solver would be too slow.
"""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.aims import Aims, Nearness
from annotation.core.pairs.bands import BAND_WIDTH
from annotation.core.pairs.matching import Edge, WantedMix

# What counts against a pair, in units of similarity.
_KIND_WEIGHT = 0.5
_RELATION_COST = 1.0
"""For having one relation where its match has two, or the other way round."""
_REPEAT_COST = 0.01
"""For each item that its two senses have already, which spreads the items."""
_UNKNOWN_COST = 3.0
_UNKNOWN_LEMMA_GAP = 0.15
"""Where a lemma has no vector. At 0, the rarest lemmas would be taken first."""

_Mask = NDArray[np.bool_]


class _Match(NamedTuple):
    """What a pair is to be like."""

    nearness: Nearness
    shares_relation: bool | None = None
    """Whether its collocates have one relation, if that matters."""


class Collocates(NamedTuple):
    """A word's collocates, by their places. The matrices have NaN where nothing is known."""

    senses: NDArray[np.intp]
    similarity: NDArray[np.float64]
    of_kinds: NDArray[np.float64]
    of_lemmas: NDArray[np.float64]
    share_relation: _Mask


class HardPairs:
    """Makes one plan, in which each edge is the places of two collocates.

    `costs` count against each collocate, in units of similarity; an infinite one rules it out.
    `distinctions` has the confidence of each two senses that may be called different.
    """

    def __init__(
        self,
        collocates: Collocates,
        costs: Sequence[float],
        distinctions: Mapping[Edge, float],
        aims: Aims,
    ) -> None:
        self._senses, self._similarity, self._of_kinds, self._of_lemmas, self._share_relation = (
            collocates
        )
        self._aims = aims
        count = self._senses.max(initial=0) + 1
        of_senses = np.where(np.eye(count), 0, np.inf)
        for (a, b), confidence in distinctions.items():
            if b < count:
                of_senses[a, b] = aims.doubt * (1 - confidence)
        self._costs = of_senses[self._senses][:, self._senses] + np.add.outer(costs, costs)
        self._costs[np.tri(len(costs), dtype=bool)] = np.inf
        one_sense = np.equal.outer(self._senses, self._senses)
        self._labelled = {SAME: one_sense, DIFFERENT: ~one_sense}
        self._plan: list[Edge] = []
        self._matches: deque[_Match] = deque()
        self._gaps: dict[_Match, NDArray[np.float64]] = {}
        """How far each pair is from an aim."""

    def matched(self, wanted: WantedMix) -> list[Edge]:
        """As many of the wanted items as have unlike collocates and can be matched."""
        unlike = self._similarity <= self._aims.max_similarity
        unlike &= ~(self._of_lemmas > self._aims.max_of_lemmas)  # An unknown one passes.
        for label in wanted.in_turn():
            if label == SAME:
                found = self._take_same(unlike & self._labelled[SAME])
            else:
                match = self._next_match()
                found = self._take(unlike & self._around(match, DIFFERENT), match)
            if not found and label == wanted.first:
                break
        return self._plan

    def nearest(self, senses: Sequence[Edge]) -> list[Edge]:
        """An item for each of these pairs of senses, matched as well as their collocates allow."""
        for a, b in sorted(senses, key=lambda edge: edge[0] != edge[1]):
            if a == b:
                self._take_same(self._between(a, b))
            else:
                self._take(self._between(a, b), self._next_match())
        return self._plan

    def filling(
        self, lacking: Mapping[tuple[str, int], int], items: int, decoys: int
    ) -> list[Edge]:
        """Items of the labels and bands that are `lacking` and, if all are found, the decoys."""
        bands, left = np.floor(self._similarity / BAND_WIDTH), Counter(lacking)
        while left and len(self._plan) < items:
            [((label, band), _count)] = left.most_common(1)
            middle = (band + 0.5) * BAND_WIDTH
            aim = _Match(Nearness(middle, middle))
            found = self._take(self._labelled[label] & (bands == band), aim)
            left -= Counter({(label, band): 1 if found else left[label, band]})
        if len(self._plan) == items:
            last = self._plan[-1]
            label, match = DIFFERENT if self._labelled[SAME][last] else SAME, self._as_match(last)
            for _decoy in range(decoys):
                self._take(self._around(match, label), match)
        return self._plan

    def _around(self, match: _Match, label: str) -> _Mask:
        gaps = np.abs(self._similarity - match.nearness.similarity)
        return np.asarray(self._labelled[label] & (gaps <= self._aims.caliper))

    def _between(self, a: int, b: int) -> _Mask:
        return np.outer(self._senses == a, self._senses == b)

    def _take_same(self, allowed: _Mask) -> _Match | None:
        found = self._take(allowed, _Match(self._aims.centre))
        if found and not np.isnan(found.nearness.similarity):
            self._matches.append(found)
        return found

    def _next_match(self) -> _Match:
        """The latest `same` pair, and then each of the others in turn."""
        self._matches.rotate()
        return self._matches[0] if self._matches else _Match(self._aims.centre)

    def _take(self, allowed: _Mask, aim: _Match) -> _Match | None:
        """Adds the best of the allowed pairs to the plan, if one is left."""
        if aim not in self._gaps:
            gaps = np.abs(self._similarity - aim.nearness.similarity)
            gaps += _KIND_WEIGHT * np.abs(self._of_kinds - aim.nearness.of_kinds)
            if self._aims.lemma_gap and not np.isnan(aim.nearness.of_lemmas):
                of_lemmas = np.abs(self._of_lemmas - aim.nearness.of_lemmas)
                gaps += self._aims.lemma_gap * np.nan_to_num(of_lemmas, nan=_UNKNOWN_LEMMA_GAP)
            self._gaps[aim] = np.fmin(gaps, _UNKNOWN_COST)
            if aim.shares_relation is not None:
                self._gaps[aim][self._share_relation != aim.shares_relation] += _RELATION_COST
        costs = np.where(allowed, self._costs + self._gaps[aim], np.inf)
        if not costs.size or costs.flat[best := int(costs.argmin())] == np.inf:
            return None
        a, b = divmod(best, len(costs))
        self._plan.append((a, b))
        self._costs[self._between(self._senses[a], self._senses[b])] += _REPEAT_COST
        self._costs[a] = self._costs[b] = self._costs[:, a] = self._costs[:, b] = np.inf
        return self._as_match((a, b))

    def _as_match(self, pair: Edge) -> _Match:
        nearness = Nearness(self._similarity[pair], self._of_kinds[pair], self._of_lemmas[pair])
        return _Match(nearness, bool(self._share_relation[pair]))
