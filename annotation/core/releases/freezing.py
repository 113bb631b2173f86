"""Chooses a release's items and freezes them, with only a few numbers of each in memory."""

import hashlib
import random
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import ExitStack
from dataclasses import replace
from sys import intern
from typing import Any

import msgspec
import numpy as np

from annotation.core.formats.labels import DIFFERENT, SAME, LabelMix
from annotation.core.formats.records import ONLY_PRESUPPOSED, SPLITS, TEST, ItemRecord
from annotation.core.releases import baselines
from annotation.core.releases.allotment import Allotment, SplitConstraints, allot
from annotation.core.releases.frozen import FrozenRelease, idx_key
from annotation.core.releases.options import ReleaseOptions
from annotation.core.releases.tally import ReleaseTally
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.spool import Spool, spool_in
from huwic_base.words import word_key

_BUFFER = 1 << 20
_NEW = 2**63 - 1
"""In place of the idx of an item that has never been released. It sorts last."""


class _RecordIndex:
    """What the choice needs to know of each record, by its place in the spool."""

    def __init__(self) -> None:
        self.places: dict[str, dict[str, array[int]]] = defaultdict(
            lambda: {SAME: array("q"), DIFFERENT: array("q")}
        )
        """The records' places, by lemma and label."""
        self.is_same = bytearray()
        self.is_unverified = bytearray()
        self.is_kept = bytearray()
        """Whether the item is carried over from an earlier release."""
        self.item_ids = array("q")
        self.earlier_idx = array("q")
        self.nouns: list[str] = []
        """The two nouns of the first record, then those of the second, and so on."""

    def add(self, record: ItemRecord, is_kept: bool, earlier_idx: int) -> None:
        first, second = record.usages
        self.places[word_key(record.lemma)][record.label].append(len(self.is_same))
        self.is_same.append(record.label == SAME)
        self.is_unverified.append(record.resolution == ONLY_PRESUPPOSED)
        self.is_kept.append(is_kept)
        self.item_ids.append(record.item_id)
        self.earlier_idx.append(earlier_idx)
        self.nouns += intern(first.noun), intern(second.noun)

    def mixes(self) -> tuple[dict[str, LabelMix], dict[str, LabelMix]]:
        """How many records each lemma has of each label: in all, and carried over."""
        available, kept = {}, {}
        for lemma, labels in self.places.items():
            both = labels[SAME], labels[DIFFERENT]
            available[lemma] = LabelMix(*map(len, both))
            kept[lemma] = LabelMix(*(sum(self.is_kept[place] for place in each) for each in both))
        return available, {lemma: mix for lemma, mix in kept.items() if any(mix)}

    def priority(self, place: int) -> tuple[int, int]:
        """Items that are carried over come first, and then those that people have labelled."""
        return -self.is_kept[place], self.is_unverified[place]


def freeze(
    records: Iterable[ItemRecord],
    frozen: FrozenRelease,
    options: ReleaseOptions,
    constraints: SplitConstraints,
    *,
    kept: Set[int] = frozenset(),
    earlier_indexes: Mapping[str, int] | None = None,
    lookup: baselines.Lookup | None = None,
    progress: Progress = SILENT,
) -> dict[str, Any]:
    """Choose among labelled records, and write them into `frozen`. Gives the datasheet's figures.

    `kept` has the ids of the items to carry over, `earlier_indexes` those of the latest
    `FrozenRelease`, and `lookup` gives nouns' vectors.
    """
    indexes = dict(earlier_indexes or {})
    with spool_in(frozen.folder) as spool:
        index, encode = _RecordIndex(), msgspec.msgpack.Encoder().encode
        for record in progress.counting(records):
            record.id = _id_of(record)
            index.add(record, record.item_id in kept, indexes.get(idx_key(record), _NEW))
            spool.append(encode(record))
        available, carried_over = index.mixes()
        allotted = allot(available, options, replace(constraints, kept=carried_over))
        by_split = _choose(index, allotted, options.seed)
        chosen = np.concatenate(list(by_split.values()))
        item_ids = [index.item_ids[place] for place in chosen.data]
        splits = np.repeat(np.array(SPLITS, object), list(map(len, by_split.values())))
        nouns = np.array(index.nouns, object).reshape(-1, 2)[chosen]
        similarities = baselines.noun_similarities(nouns, lookup)
        is_same = np.array(index.is_same, bool)[chosen]
        hard = baselines.hard_subset(similarities, is_same, splits)
        if options.hard_only:
            columns = chosen, splits, similarities, is_same, hard
            chosen, splits, similarities, is_same, hard = (column[hard] for column in columns)
        if not len(chosen):
            raise Refused(_why_empty(len(spool), options))
        progress.stage(_("Freezing the items"), len(chosen))
        tally = ReleaseTally()
        placed = _placed(zip(chosen.data, splits, hard.data, strict=True), spool, indexes)
        digest = _write(progress.counting(placed), frozen, tally)

    split_of = {lemma: allotment.split for lemma, allotment in allotted.items()}
    frozen.seal({**constraints.earlier, **split_of}, item_ids, indexes)
    return {
        **tally.figures(),
        "labelled": len(spool),
        "hard": int(hard.sum()),
        "baselines": baselines.baseline_accuracies(
            is_same,
            np.array(tally.lemmas),
            {**tally.measures(), "noun_similarity": similarities},
            {"all": np.ones(len(chosen), bool), "test": splits == TEST, "hard": hard},
        ),
        "digest": digest,
    }


def _choose(
    index: _RecordIndex, allotted: Mapping[str, Allotment], seed: int
) -> dict[str, "array[int]"]:
    """The spool's places for each split, by idx. New items are shuffled, to hide their labels."""
    rng = random.Random(seed)
    by_split: dict[str, list[int]] = {split: [] for split in SPLITS}
    for lemma, (split, mix) in allotted.items():
        for label, count in zip((SAME, DIFFERENT), mix, strict=True):
            offered = list(index.places[lemma][label])
            if count < len(offered):
                rng.shuffle(offered)
                offered.sort(key=index.priority)
            by_split[split].extend(offered[:count])
    for chosen in by_split.values():
        rng.shuffle(chosen)
        chosen.sort(key=index.earlier_idx.__getitem__)
    return {split: array("q", chosen) for split, chosen in by_split.items()}


def _id_of(record: ItemRecord) -> str:
    first, second = record.usages
    content = f"{first.text}\0{first.start}\0{second.text}\0{second.start}\0{record.source_id}"
    return hashlib.blake2b(content.encode(), digest_size=8).hexdigest()


def _placed(
    chosen: Iterable[tuple[int, str, Any]], spool: Spool, indexes: dict[str, int]
) -> Iterator[ItemRecord]:
    """The records with their idx. A new one gets the next number, which is added to `indexes`."""
    decode = msgspec.msgpack.Decoder(ItemRecord).decode
    for place, split, is_hard in chosen:
        record = decode(spool[place])
        record.idx = indexes.setdefault(idx_key(record), len(indexes))
        record.split, record.hard = split, is_hard
        yield record


def _write(records: Iterable[ItemRecord], frozen: FrozenRelease, tally: ReleaseTally) -> str:
    encode, digest = msgspec.json.Encoder().encode, hashlib.sha256()
    with ExitStack() as stack:
        files = {
            split: stack.enter_context(frozen.file_of(split).open("wb", _BUFFER))
            for split in SPLITS
        }
        for record in records:
            tally.add(record)
            line = encode(record) + b"\n"
            files[record.split].write(line)
            digest.update(line)
    return digest.hexdigest()


def _why_empty(labelled: int, options: ReleaseOptions) -> str:
    if not labelled and options.presupposed:
        return _("No item has a final or a presupposed label, so there is nothing to release.")
    if not labelled:
        return _(
            "No item has a final label yet. Wait for answers, or let presupposed labels stand in "
            "(--presupposed) for an unverified release."
        )
    if options.hard_only:
        return _("No two items of different labels have equally similar nouns.")
    return _(
        "No split has items of both labels, so balancing leaves none of the {count}. Wait for "
        "more, release a test set alone (--split test), or do not balance (--no-balance)."
    ).format(count=labelled)
