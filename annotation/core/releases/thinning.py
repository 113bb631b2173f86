"""Replaces or leaves out the items that shortcuts solve, until none does better than a limit.

This is adversarial filtering: fit, take some of the easiest items out, and fit again. It is greedy,
so it leaves out few items, but not provably the fewest. The train split is thinned like the others,
or it would teach a system the shortcut that dev and test no longer reward.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np

from annotation.core.agreement.coefficients import Array
from annotation.core.releases.accuracy import (
    COMBINED,
    MIN_SCORED,
    MIN_TO_TELL,
    Obstacle,
    above_limit,
)
from annotation.core.releases.baselines import Flags, MeasuredItems, Shortcuts
from huwic_base.progress import SILENT, Progress

_CHANCE = 0.5
_STEP = 0.25
"""How much of a shortcut's excess is taken away before all are fitted again."""


@dataclass(frozen=True)
class Thinning:
    """The labelled items of a release, chosen or spare, and the rules for changing the choice."""

    items: MeasuredItems
    splits: Array
    per_word: int
    """0 for no limit."""
    seed: int = 0
    progress: Progress = SILENT

    def choose(
        self, chosen: Flags, limit: float, kept: Flags, *, keep_all: bool
    ) -> tuple[Flags, Obstacle]:
        """A choice that is as balanced as `chosen`, and why a shortcut may still exceed the limit.

        Chosen items that are `kept` go only if nothing else helps, and with `keep_all` never.
        """
        shortcuts = Shortcuts(self.items, chosen)
        excessive = above_limit(shortcuts.accuracies(), limit).values()
        if not any(_is_better_than_chance(result) for result in excessive):
            return chosen, Obstacle.TOO_FEW
        kept = kept & chosen
        if (thinned := self._thin(chosen, limit, kept)) is not None:
            return thinned, Obstacle.TOO_FEW
        if not kept.any():
            return chosen, Obstacle.TOO_EASY
        if not keep_all:
            return self.choose(chosen, limit, np.zeros_like(kept), keep_all=False)
        # New items must at least not make it worse.
        earlier = above_limit(Shortcuts(self.items, kept).accuracies(), limit).values()
        reached = max((result["accuracy"] for result in earlier), default=limit)
        thinned = self._thin(chosen, reached, kept)
        return chosen if thinned is None else thinned, Obstacle.EARLIER_ITEMS

    def _thin(self, chosen: Flags, limit: float, fixed: Flags) -> Flags | None:
        """None if the limit cannot be reached with enough items left to score."""
        chosen, spare = chosen.copy(), ~chosen
        noise = np.random.default_rng(self.seed).gumbel(size=len(chosen))
        in_splits = [self.splits == split for split in np.unique(self.splits[chosen])]
        while all((chosen & in_split).any() for in_split in in_splits):
            self.progress.advance(0)
            shortcuts = Shortcuts(self.items, chosen)
            if shortcuts.scored.sum() < MIN_SCORED:
                break
            excessive = {
                name: result["accuracy"]
                for name, result in above_limit(shortcuts.accuracies(), limit).items()
                if result["items"] >= MIN_SCORED
            }
            if not excessive:
                return chosen
            margins = shortcuts.margins[max(excessive, key=excessive.__getitem__)]
            # Without noise only the extremes would go, and the rest would form a new pattern.
            ease = np.nan_to_num(shortcuts.margins[COMBINED]) + noise
            order = np.argsort(-ease, kind="stable")
            step = _Step(self, chosen, spare, fixed, margins, order)
            # Where earlier items hold one scored split above the limit, the other makes up for it.
            if not sum(step.harden(in_split, limit) for in_split in in_splits) and not sum(
                step.harden(in_split, _CHANCE)
                for in_split in in_splits
                if (in_split & shortcuts.scored).any()
            ):
                break
        return None


@dataclass(frozen=True)
class _Step:
    """One round against one shortcut. It changes `chosen` and `spare` in place.

    An item that goes does not become a spare one, so the rounds come to an end.
    """

    thinning: Thinning
    chosen: Flags
    spare: Flags
    fixed: Flags
    margins: Array
    easiest_first: Array

    def harden(self, in_split: Flags, target: float) -> int:
        """Bring the shortcut's accuracy in a split nearer to the target. Gives how many went."""
        covered = self.margins[self.chosen & in_split & ~np.isnan(self.margins)]
        excess = (covered > 0).sum() - target * len(covered)
        if excess <= 0:
            return 0
        wanted = ceil(_STEP * excess)
        solved = self._in_order(in_split & self.chosen & ~self.fixed & (self.margins > 0))
        missed = self._in_order(in_split & self.spare & (self.margins < 0))[::-1]
        return self._exchange(solved, missed, wanted) or self._leave_out(solved, missed, wanted)

    def _exchange(self, solved: Array, missed: Array, wanted: int) -> int:
        """Put spare items in the place of solved ones of the same word and label."""
        items = self.thinning.items
        kinds = 2 * items.words + items.is_same
        offers = defaultdict(list)
        for place in missed[::-1].tolist():
            offers[kinds[place]].append(place)
        done = 0
        for place in solved[np.isin(kinds[solved], list(offers))].tolist():
            if done < wanted and offers[kinds[place]]:
                self.chosen[place] = False
                self._take(offers[kinds[place]].pop())
                done += 1
        return done

    def _leave_out(self, solved: Array, missed: Array, wanted: int) -> int:
        """Leave out as many of one label as of the other, and refill the room where that can be."""
        gone = self._evenly(solved, wanted)
        self.chosen[gone] = False
        words, most = self.thinning.items.words, self.thinning.per_word or len(self.chosen)
        room = most - np.bincount(words[self.chosen], minlength=words.max() + 1)
        fitting = []
        for place in missed.tolist():
            if room[words[place]] > 0:
                room[words[place]] -= 1
                fitting.append(place)
        self._take(self._evenly(np.array(fitting, int), len(gone) // 2))
        return len(gone)

    def _evenly(self, places: Array, most: int) -> Array:
        """The first of these places: equally many of each label, and at most so many."""
        is_same = self.thinning.items.is_same[places]
        count = min(most, is_same.sum(), (~is_same).sum())
        return np.concatenate([places[is_same][:count], places[~is_same][:count]])

    def _in_order(self, wanted: Flags) -> Array:
        return self.easiest_first[wanted[self.easiest_first]]

    def _take(self, places: Array | int) -> None:
        self.chosen[places], self.spare[places] = True, False


def _is_better_than_chance(result: Mapping[str, Any]) -> bool:
    return bool(result["items"] >= MIN_TO_TELL and result["interval"][0] > _CHANCE)
