"""Counts what a datasheet tells of a release's items, as they stream past."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from annotation.core.campaigns.resolution import Resolution
from annotation.core.campaigns.sources import source_mix
from annotation.core.formats.labels import DIFFERENT, PAIR_LABELS, SAME
from annotation.core.formats.records import ONLY_PRESUPPOSED, SPLITS, ItemRecord


class ReleaseTally:
    """The counts of one release's items."""

    def __init__(self, word_of: Callable[[str, str], str]) -> None:
        self._word_of = word_of
        self._split_of: dict[tuple[str, str], str] = {}
        self._labels: Counter[tuple[str, str, str]] = Counter()
        self._kinds: Counter[tuple[str, str, str]] = Counter()
        self._sources: Counter[tuple[str, str]] = Counter()
        self._words_by_campaign: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)

    def add(self, record: ItemRecord) -> None:
        """Count one more item."""
        first, second = record.usages
        word = record.pos, self._word_of(record.pos, record.lemma)
        self._split_of[word] = record.split
        if record.campaign:
            self._words_by_campaign[record.campaign][word] += 1
        self._labels[record.pos, record.split, record.label] += 1
        self._kinds[record.label, record.presupposed, record.resolution] += 1
        self._sources[first.corpus, first.source] += 1
        self._sources[second.corpus, second.source] += 1

    def counts(self, only_pos: str | None = None) -> dict[str, Any]:
        """The items and words in each split, of one part of speech or of all."""
        labels: Counter[tuple[str, str]] = Counter()
        for (pos, split, label), count in self._labels.items():
            labels[split, label] += count * (only_pos in (None, pos))
        splits = self._split_of.items()
        words = Counter(split for (pos, _lemma), split in splits if only_pos in (None, pos))
        return {
            "items": labels.total(),
            "adjectives": words.total(),
            "splits": {
                split: {
                    "items": labels[split, SAME] + labels[split, DIFFERENT],
                    "same": labels[split, SAME],
                    "different": labels[split, DIFFERENT],
                    "adjectives": words[split],
                }
                for split in SPLITS
            },
        }

    def figures(self) -> dict[str, Any]:
        """All the counts, under the datasheet's keys."""
        resolutions: Counter[str] = Counter()
        checked: Counter[tuple[str, bool]] = Counter()
        for (label, presupposed, resolution), count in self._kinds.items():
            resolutions[resolution] += count
            if resolution not in (ONLY_PRESUPPOSED, Resolution.TIE_BREAK):
                checked[presupposed, label == presupposed] += count
        by_campaign = {
            name: {"items": words.total(), "adjectives": len(words)}
            for name, words in self._words_by_campaign.items()
        }
        return {
            **self.counts(),
            **({"campaigns": by_campaign} if by_campaign else {}),
            "resolutions": dict(sorted(resolutions.items())),
            "unverified": resolutions[ONLY_PRESUPPOSED],
            "presupposed": {
                label: {"confirmed": checked[label, True], "overturned": checked[label, False]}
                for label in PAIR_LABELS
            },
            "sources": source_mix(self._sources.items()),
        }
