"""Chooses a release's items and freezes them, with only a few numbers of each in memory."""

import hashlib
import random
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from annotation.core.agreement.coefficients import Array
from annotation.core.formats.labels import DIFFERENT, SAME, LabelMix
from annotation.core.formats.records import ONLY_PRESUPPOSED, SPLITS, TEST, TRAIN, ItemRecord
from annotation.core.releases.accuracy import Obstacle, above_limit, best_shortcut
from annotation.core.releases.allotment import Allotment, SplitConstraints, allot
from annotation.core.releases.baselines import Flags, MeasuredItems, Shortcuts, hard_subset
from annotation.core.releases.frozen import FrozenRelease, ThinningRecord, idx_key
from annotation.core.releases.measures import MeasureSources, PairMeasures
from annotation.core.releases.options import ReleaseOptions
from annotation.core.releases.tally import ReleaseTally
from annotation.core.releases.thinning import Thinning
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

    def add(self, record: ItemRecord, is_kept: bool, earlier_idx: int) -> None:
        self.places[word_key(record.lemma)][record.label].append(len(self.is_same))
        self.is_same.append(record.label == SAME)
        self.is_unverified.append(record.resolution == ONLY_PRESUPPOSED)
        self.is_kept.append(is_kept)
        self.item_ids.append(record.item_id)
        self.earlier_idx.append(earlier_idx)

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
    predecessor: FrozenRelease | None,
    earlier_indexes: Mapping[str, int],
    sources: MeasureSources,
    progress: Progress = SILENT,
) -> dict[str, Any]:
    """Choose among labelled records, and write them into `frozen`. Gives the datasheet's figures.

    The items of `predecessor` are carried over. `earlier_indexes` are the latest release's.
    """
    indexes, kept = dict(earlier_indexes), predecessor.item_ids() if predecessor else set()
    with spool_in(frozen.folder) as spool:
        index, measures = _RecordIndex(), PairMeasures(sources)
        encode = msgspec.msgpack.Encoder().encode
        for record in progress.counting(records):
            record.id = _id_of(record)
            index.add(record, record.item_id in kept, indexes.get(idx_key(record), _NEW))
            measures.add(record.item_id, record.lemma, record.usages)
            spool.append(encode(record))
        available, carried_over = index.mixes()
        allotted = allot(available, options, replace(constraints, kept=carried_over))
        is_chosen, splits = _choose(index, allotted, options.seed)
        if not is_chosen.any():
            raise Refused(_why_empty(len(spool), options))

        progress.stage(_("Measuring the shortcuts"))
        is_same = np.array(index.is_same, bool)
        items = MeasuredItems(is_same, measures.words(), splits == TRAIN, measures.by_shortcut())
        thinned = ThinningRecord()
        if options.limits_shortcuts:
            thinning = Thinning(items, splits, options.per_adjective, options.seed, progress)
            is_chosen, thinned = _thin(
                thinning, is_chosen, index, options, predecessor, keep_all=constraints.keep_all
            )
        chosen = _in_order(index, is_chosen, splits, options.seed)
        item_ids = [index.item_ids[place] for place in chosen.data]
        similarities = items.measures["noun_similarity"]
        is_hard = np.zeros_like(is_chosen)
        is_hard[chosen] = hard_subset(similarities[chosen], is_same[chosen], splits[chosen])
        if options.hard_only:
            chosen, is_chosen = chosen[is_hard[chosen]], is_hard
            if not len(chosen):
                raise Refused(_("No two items of different labels have equally similar nouns."))

        progress.stage(_("Freezing the items"), len(chosen))
        tally = ReleaseTally()
        places = zip(chosen.data, splits[chosen].tolist(), is_hard[chosen].data, strict=True)
        digest = _write(progress.counting(_placed(places, spool, indexes)), frozen, tally)

    split_of = {lemma: allotment.split for lemma, allotment in allotted.items()}
    frozen.seal({**constraints.earlier, **split_of}, item_ids, indexes, thinned)
    shortcuts = Shortcuts(items, is_chosen)
    baselines = shortcuts.accuracies(test=splits == TEST, hard=is_hard)
    excessive = list(above_limit(baselines, options.max_shortcut / 100))
    obstacle = Obstacle.HARD_ONLY if options.hard_only else thinned.obstacle
    return {
        **tally.figures(),
        "labelled": len(spool),
        "hard": int(is_hard.sum()),
        "baselines": baselines,
        "shortcuts": {
            "cross_validated": shortcuts.is_cross_validated,
            "best": best_shortcut(baselines),
            "left_out": thinned.left_out,
            "replaced": thinned.replaced,
            "above_limit": excessive,
            "obstacle": obstacle if excessive else None,
        },
        "digest": digest,
    }


def _choose(
    index: _RecordIndex, allotted: Mapping[str, Allotment], seed: int
) -> tuple[Flags, Array]:
    """For each record, whether it is chosen, and the split of its word."""
    rng, size = random.Random(seed), len(index.is_same)
    is_chosen, splits = np.zeros(size, bool), np.full(size, TRAIN)
    for lemma, (split, mix) in allotted.items():
        for label, count in zip((SAME, DIFFERENT), mix, strict=True):
            offered = list(index.places[lemma][label])
            if count < len(offered):
                rng.shuffle(offered)
                offered.sort(key=index.priority)
            is_chosen[offered[:count]], splits[offered] = True, split
    return is_chosen, splits


def _thin(
    thinning: Thinning,
    is_chosen: Flags,
    index: _RecordIndex,
    options: ReleaseOptions,
    predecessor: FrozenRelease | None,
    *,
    keep_all: bool,
) -> tuple[Flags, ThinningRecord]:
    items, is_kept = thinning.items, np.array(index.is_kept, bool)
    digest = hashlib.sha256(f"{options.max_shortcut} {options.per_adjective}".encode())
    for column in (index.item_ids, items.is_same, thinning.splits, *items.measures.values()):
        digest.update(np.asarray(column).tobytes())
    # A hard subset can be cut from a whole release, but cannot stand in for one.
    of_whole = digest.hexdigest()
    own = f"{of_whole} hard" if options.hard_only else of_whole
    # Starting from the earlier items, a second search would end elsewhere than the first did.
    if predecessor and (earlier := predecessor.thinning()).digest in (of_whole, own):
        return is_kept, ThinningRecord(own, earlier.left_out, earlier.replaced, earlier.obstacle)
    limit = options.max_shortcut / 100
    remains, obstacle = thinning.choose(is_chosen, limit, is_kept, keep_all=keep_all)
    left_out, replaced = int(is_chosen.sum() - remains.sum()), int((remains & ~is_chosen).sum())
    return remains, ThinningRecord(own, left_out, replaced, obstacle)


def _in_order(index: _RecordIndex, is_chosen: Flags, splits: Array, seed: int) -> Array:
    """The chosen places by split and idx. New items are shuffled, to hide their labels."""
    rng, ordered = random.Random(seed), []
    for split in SPLITS:
        places = np.flatnonzero(is_chosen & (splits == split)).tolist()
        rng.shuffle(places)
        ordered += sorted(places, key=index.earlier_idx.__getitem__)
    return np.array(ordered)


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
    return _(
        "No split has items of both labels, so balancing leaves none of the {count}. Wait for "
        "more, release a test set alone (--split test), or do not balance (--no-balance)."
    ).format(count=labelled)
