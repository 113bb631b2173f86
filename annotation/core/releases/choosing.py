"""Chooses a release's items of one part of speech, with only a few numbers of each in memory."""

import hashlib
import random
from array import array
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace

from annotation.core.formats.labels import DIFFERENT, SAME, LabelMix
from annotation.core.formats.records import ONLY_PRESUPPOSED, TEST, TRAIN, ItemRecord
from annotation.core.releases.accuracy import Obstacle, above_limit, best_shortcut
from annotation.core.releases.allotment import Allotment
from annotation.core.releases.baselines import Flags, MeasuredItems, Shortcuts
from annotation.core.releases.frozen import ThinningRecord
from annotation.core.releases.measures import MeasureSources, PairMeasures
from annotation.core.releases.options import ReleaseOptions
from annotation.core.releases.thinning import Thinning
from huwic_base.progress import Progress


class LabelledItems:
    """The labelled records of one part of speech, by the order in which they were added."""

    def __init__(self, sources: MeasureSources) -> None:
        self.by_lemma: dict[str, dict[str, array[int]]] = defaultdict(
            lambda: {SAME: array("q"), DIFFERENT: array("q")}
        )
        """The records, by lemma and label."""
        self.places = array("q")
        """Where each is among the records of all parts of speech."""
        self.item_ids = array("q")
        self.is_same = bytearray()
        self.is_kept = bytearray()
        """Whether the item is carried over from an earlier release."""
        self.measures = PairMeasures(sources)
        self._is_preferred = bytearray()
        self._is_unverified = bytearray()

    def add(
        self, record: ItemRecord, word: str, place: int, *, is_kept: bool, is_preferred: bool
    ) -> None:
        """Take note of one more record. `word` stands for all the spellings of its lemma."""
        self.by_lemma[word][record.label].append(len(self.places))
        self.places.append(place)
        self.item_ids.append(record.item_id)
        self.is_same.append(record.label == SAME)
        self.is_kept.append(is_kept)
        self.measures.add(record.item_id, word, record.usages)
        self._is_preferred.append(is_preferred)
        self._is_unverified.append(record.resolution == ONLY_PRESUPPOSED)

    def available(self) -> dict[str, LabelMix]:
        """How many records each lemma has of each label."""
        return {lemma: LabelMix(*map(len, own.values())) for lemma, own in self.by_lemma.items()}

    def kept(self) -> dict[str, LabelMix]:
        """How many of those are carried over, for the lemmas that have any."""
        mixes = {
            lemma: LabelMix(*(sum(self.is_kept[at] for at in each) for each in own.values()))
            for lemma, own in self.by_lemma.items()
        }
        return {lemma: mix for lemma, mix in mixes.items() if any(mix)}

    def priority(self, at: int) -> tuple[int, int, int]:
        """First the items that are carried over, then those that people have labelled."""
        return -self.is_kept[at], self._is_unverified[at], -self._is_preferred[at]


class ChosenItems:
    """For each labelled item, whether it `is_chosen`, and its word's split."""

    def __init__(
        self, labelled: LabelledItems, allotted: Mapping[str, Allotment], options: ReleaseOptions
    ) -> None:
        self._labelled, self._options = labelled, options
        self.places = np.asarray(labelled.places)
        self.is_chosen = np.zeros(len(self.places), bool)
        self.splits = np.full(len(self.places), TRAIN)
        rng = random.Random(options.seed)
        for lemma, (split, mix) in allotted.items():
            for label, count in zip((SAME, DIFFERENT), mix, strict=True):
                offered = list(labelled.by_lemma[lemma][label])
                if count < len(offered):
                    rng.shuffle(offered)
                    offered.sort(key=labelled.priority)
                self.is_chosen[offered[:count]], self.splits[offered] = True, split
        measures, is_same = labelled.measures, np.array(labelled.is_same, bool)
        in_train = self.splits == TRAIN
        self.items = MeasuredItems(is_same, measures.words(), in_train, measures.by_shortcut())
        self.thinned = ThinningRecord()

    def thin(self, earlier: ThinningRecord, progress: Progress, *, keep_all: bool) -> None:
        """Bring the shortcuts down to the limit. `earlier` is what the predecessor's came to."""
        items, options = self.items, self._options
        is_kept = np.array(self._labelled.is_kept, bool)
        digest = hashlib.sha256(f"{options.max_shortcut} {options.per_adjective}".encode())
        columns = self._labelled.item_ids, items.is_same, self.splits, *items.measures.values()
        for column in columns:
            digest.update(np.asarray(column).tobytes())
        # A hard subset can be cut from a whole release, but cannot stand in for one.
        of_whole = digest.hexdigest()
        own = f"{of_whole} hard" if options.hard_only else of_whole
        # Starting from the earlier items, a second search would end elsewhere than the first did.
        if earlier.digest in (of_whole, own):
            self.is_chosen, self.thinned = is_kept, replace(earlier, digest=own)
            return
        thinning = Thinning(items, self.splits, options.per_adjective, options.seed, progress)
        before, limit = self.is_chosen, options.max_shortcut / 100
        self.is_chosen, obstacle = thinning.choose(before, limit, is_kept, keep_all=keep_all)
        left_out, replaced = before.sum() - self.is_chosen.sum(), (self.is_chosen & ~before).sum()
        self.thinned = ThinningRecord(own, int(left_out), int(replaced), obstacle)

    def shortcuts(self, is_released: Flags) -> Shortcuts:
        """Fitted on the released items. The flags are for all parts of speech."""
        return Shortcuts(self.items, is_released[self.places])

    def figures(self, shortcuts: Shortcuts, is_hard: Flags) -> dict[str, Any]:
        """The datasheet's `baselines` and `shortcuts`. The flags are for all parts of speech."""
        baselines = shortcuts.accuracies(test=self.splits == TEST, hard=is_hard[self.places])
        excessive = list(above_limit(baselines, self._options.max_shortcut / 100))
        obstacle = Obstacle.HARD_ONLY if self._options.hard_only else self.thinned.obstacle
        return {
            "baselines": baselines,
            "shortcuts": {
                "cross_validated": shortcuts.is_cross_validated,
                "best": best_shortcut(baselines),
                "left_out": self.thinned.left_out,
                "replaced": self.thinned.replaced,
                "above_limit": excessive,
                "obstacle": obstacle if excessive else None,
            },
        }
