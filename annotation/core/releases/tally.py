"""Counts what a datasheet tells of a release's items, as they stream past."""

from collections import Counter
from typing import Any

from annotation.core.campaigns.resolution import Resolution
from annotation.core.campaigns.sources import source_mix
from annotation.core.formats.labels import DIFFERENT, PAIR_LABELS, SAME
from annotation.core.formats.records import ONLY_PRESUPPOSED, SPLITS, ItemRecord
from huwic_base.words import word_key


class ReleaseTally:
    """The counts of one release's items."""

    def __init__(self) -> None:
        self._split_of: dict[str, str] = {}
        self._kinds: Counter[tuple[str, str, str, str]] = Counter()
        self._sources: Counter[tuple[str, str]] = Counter()

    def add(self, record: ItemRecord) -> None:
        """Count one more item."""
        first, second = record.usages
        self._split_of[word_key(record.lemma)] = record.split
        self._kinds[record.split, record.label, record.presupposed, record.resolution] += 1
        self._sources[first.corpus, first.source] += 1
        self._sources[second.corpus, second.source] += 1

    def figures(self) -> dict[str, Any]:
        """The counts, under the datasheet's keys."""
        labels: Counter[tuple[str, str]] = Counter()
        resolutions: Counter[str] = Counter()
        checked: Counter[tuple[str, bool]] = Counter()
        for (split, label, presupposed, resolution), count in self._kinds.items():
            labels[split, label] += count
            resolutions[resolution] += count
            if resolution not in (ONLY_PRESUPPOSED, Resolution.TIE_BREAK):
                checked[presupposed, label == presupposed] += count
        adjectives = Counter(self._split_of.values())
        return {
            "items": self._kinds.total(),
            "adjectives": len(self._split_of),
            "splits": {
                split: {
                    "items": labels[split, SAME] + labels[split, DIFFERENT],
                    "same": labels[split, SAME],
                    "different": labels[split, DIFFERENT],
                    "adjectives": adjectives[split],
                }
                for split in SPLITS
            },
            "resolutions": dict(sorted(resolutions.items())),
            "unverified": resolutions[ONLY_PRESUPPOSED],
            "presupposed": {
                label: {"confirmed": checked[label, True], "overturned": checked[label, False]}
                for label in PAIR_LABELS
            },
            "sources": source_mix(self._sources.items()),
        }
