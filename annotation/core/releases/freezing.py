"""Chooses a release's items and freezes them, with only a few numbers of each in memory."""

import hashlib
import random
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from contextlib import ExitStack
from sys import intern
from typing import Any

import msgspec
import numpy as np

from annotation.core.formats.labels import DIFFERENT, SAME, LabelMix
from annotation.core.formats.records import ONLY_PRESUPPOSED, SPLITS, TEST, ItemRecord
from annotation.core.releases import baselines
from annotation.core.releases.allotment import SplitConstraints, allot
from annotation.core.releases.frozen import FrozenRelease
from annotation.core.releases.options import ReleaseOptions
from annotation.core.releases.tally import ReleaseTally
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.spool import Spool, spool_in
from huwic_base.words import word_key

_BUFFER = 1 << 20


class _RecordIndex:
    """What the choice needs to know of each record, by its place in the spool."""

    def __init__(self) -> None:
        self.places: dict[str, dict[str, array[int]]] = defaultdict(
            lambda: {SAME: array("q"), DIFFERENT: array("q")}
        )
        """The records' places, by lemma and label."""
        self.is_same = bytearray()
        self.is_unverified = bytearray()
        self.is_new = bytearray()
        """Whether the previous release lacks the item."""
        self.nouns: list[str] = []
        """The two nouns of the first record, then those of the second, and so on."""

    def add(self, record: ItemRecord, is_new: bool) -> None:
        first, second = record.usages
        self.places[word_key(record.lemma)][record.label].append(len(self.is_same))
        self.is_same.append(record.label == SAME)
        self.is_unverified.append(record.resolution == ONLY_PRESUPPOSED)
        self.is_new.append(is_new)
        self.nouns += intern(first.noun), intern(second.noun)

    def priority(self, place: int) -> tuple[int, int]:
        """Items that people have labelled come first, and of those the ones released before."""
        return self.is_unverified[place], self.is_new[place]


def freeze(
    records: Iterable[ItemRecord],
    frozen: FrozenRelease,
    options: ReleaseOptions,
    constraints: SplitConstraints,
    *,
    released_before: Set[int] = frozenset(),
    lookup: baselines.Lookup | None = None,
    progress: Progress = SILENT,
) -> dict[str, Any]:
    """Choose among labelled records, and write them into `frozen`. Gives the datasheet's figures.

    `released_before` has the previous release's item ids, and `lookup` gives nouns' vectors.
    """
    with spool_in(frozen.folder) as spool:
        index, encode = _RecordIndex(), msgspec.msgpack.Encoder().encode
        for record in progress.counting(records):
            index.add(record, is_new=record.item_id not in released_before)
            spool.append(encode(record))
        by_split = _choose(index, options, constraints)
        chosen = np.concatenate(list(by_split.values()))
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
        placed = _placed(zip(chosen.data, splits, hard.data, strict=True), spool)
        digest = _write(progress.counting(placed), frozen, tally)

    earlier = {} if options.resplit else constraints.earlier
    frozen.seal({**earlier, **tally.split_of}, tally.item_ids)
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
    index: _RecordIndex, options: ReleaseOptions, constraints: SplitConstraints
) -> dict[str, "array[int]"]:
    """The spool's places for each split, shuffled so that an item's idx does not show its label."""
    rng = random.Random(options.seed)
    available = {
        lemma: LabelMix(len(labels[SAME]), len(labels[DIFFERENT]))
        for lemma, labels in index.places.items()
    }
    by_split = {split: array("q") for split in SPLITS}
    for lemma, (split, mix) in allot(available, options, constraints).items():
        for label, count in zip((SAME, DIFFERENT), mix, strict=True):
            offered = list(index.places[lemma][label])
            if count < len(offered):
                rng.shuffle(offered)
                offered.sort(key=index.priority)
            by_split[split].extend(offered[:count])
    for chosen in by_split.values():
        rng.shuffle(chosen)
    return by_split


def _placed(chosen: Iterable[tuple[int, str, Any]], spool: Spool) -> Iterator[ItemRecord]:
    decode = msgspec.msgpack.Decoder(ItemRecord).decode
    for idx, (place, split, is_hard) in enumerate(chosen):
        record = decode(spool[place])
        first, second = record.usages
        content = f"{first.text}\0{first.start}\0{second.text}\0{second.start}\0{record.source_id}"
        record.id = hashlib.blake2b(content.encode(), digest_size=8).hexdigest()
        record.idx, record.split, record.hard = idx, split, is_hard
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
