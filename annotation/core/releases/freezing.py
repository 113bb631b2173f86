"""Chooses a release's items and freezes them, with only a few numbers of each in memory."""

import hashlib
import random
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import msgspec
import numpy as np

from annotation.core.agreement.coefficients import Array
from annotation.core.formats.records import SPLITS, TRAIN, ItemRecord
from annotation.core.releases.accuracy import best_shortcut, pooled
from annotation.core.releases.allotment import SplitConstraints, allot_each
from annotation.core.releases.baselines import Flags, Shortcuts, hard_subset
from annotation.core.releases.choosing import ChosenItems, LabelledItems
from annotation.core.releases.frozen import (
    NO_ANSWER,
    RIGHT,
    WRONG,
    FrozenRelease,
    ThinningRecord,
    idx_key,
)
from annotation.core.releases.measures import MeasureSources
from annotation.core.releases.options import ReleaseOptions
from annotation.core.releases.tally import ReleaseTally
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.spool import Spool, spool_in

_BUFFER = 1 << 20
_NEW = 2**63 - 1
"""In place of the idx of an item that has never been released. It sorts last."""


def freeze(
    records: Iterable[ItemRecord],
    frozen: FrozenRelease,
    options: ReleaseOptions,
    constraints: SplitConstraints,
    *,
    predecessor: FrozenRelease | None,
    earlier_indexes: Mapping[str, int],
    sources_for: Callable[[str], MeasureSources],
    preferred: Container[int] = (),
    progress: Progress = SILENT,
) -> dict[str, Any]:
    """Choose among labelled records, and write them into `frozen`. Gives the datasheet's figures.

    The items of `predecessor` are carried over, and those with a `preferred` id are the first to
    fill the room that is left. `earlier_indexes` are the latest release's. Each part of speech is
    balanced, split and thinned by itself, and measured with its own sources.
    """
    indexes, kept = dict(earlier_indexes), predecessor.item_ids() if predecessor else set()
    with spool_in(frozen.folder) as spool:
        labelled: dict[str, LabelledItems] = {}
        item_ids, earlier_idx = array("q"), array("q")
        encode = msgspec.msgpack.Encoder().encode
        for record in progress.counting(records):
            record.id = _id_of(record)
            if record.pos not in labelled:
                labelled[record.pos] = LabelledItems(sources_for(record.pos))
            word = constraints.word_of(record.pos, record.lemma)
            labelled[record.pos].add(
                record,
                word,
                len(spool),
                is_kept=record.item_id in kept,
                is_preferred=record.item_id in preferred,
            )
            item_ids.append(record.item_id)
            earlier_idx.append(indexes.get(idx_key(record), _NEW))
            spool.append(encode(record))
        available = {pos: own.available() for pos, own in labelled.items()}
        carried_over = {pos: own.kept() for pos, own in labelled.items()}
        allotted = allot_each(available, carried_over, options, constraints)

        progress.stage(_("Measuring the shortcuts"))
        choices = {pos: ChosenItems(labelled[pos], own, options) for pos, own in allotted.items()}
        choices = {pos: choice for pos, choice in choices.items() if choice.is_chosen.any()}
        if not choices:
            raise Refused(_why_empty(len(spool), options))
        for pos, choice in choices.items() if options.limits_shortcuts else ():
            earlier = predecessor.thinning(pos) if predecessor else ThinningRecord()
            choice.thin(earlier, progress, keep_all=constraints.keep_all)
        is_chosen, splits = np.zeros(len(spool), bool), np.full(len(spool), TRAIN)
        for choice in choices.values():
            is_chosen[choice.places], splits[choice.places] = choice.is_chosen, choice.splits
        # The datasheet gives the seed. With that alone, anyone could undo the shuffle, and tell a
        # withheld label by the item's place in a sorted file or in a top-up of one label.
        labels = b"".join(own.is_same for own in labelled.values())
        rng = random.Random(b"%d:%b" % (options.seed, labels))
        chosen = _in_order(earlier_idx, is_chosen, splits, rng)
        chosen_ids = [item_ids[place] for place in chosen.data]
        is_hard = _hard_among(chosen, choices.values(), len(spool))
        if options.hard_only:
            chosen, is_chosen = chosen[is_hard[chosen]], is_hard
            if not len(chosen):
                message = _("No two items of different labels have equally similar collocates.")
                raise Refused(message)

        progress.stage(_("Freezing the items"), len(chosen))
        tally = ReleaseTally(constraints.word_of)
        places = zip(chosen.data, splits[chosen].tolist(), is_hard[chosen].data, strict=True)
        digest = _write(progress.counting(_placed(places, spool, indexes)), frozen, tally)

    split_of = {lemma: each.split for own in allotted.values() for lemma, each in own.items()}
    for (_pos, lemma), word in constraints.words.items():
        if word in split_of:
            split_of.setdefault(lemma, split_of[word])
    thinnings = {pos: choice.thinned for pos, choice in choices.items()}
    frozen.seal({**constraints.earlier, **split_of}, chosen_ids, indexes, thinnings)
    shortcuts = {pos: choice.shortcuts(is_chosen) for pos, choice in choices.items()}
    fitted = [(choices[pos].places, own) for pos, own in shortcuts.items()]
    frozen.write_shortcut_marks(_shortcut_marks(fitted, chosen, splits))
    by_pos = {
        pos: tally.counts(pos) | choice.figures(shortcuts[pos], is_hard)
        for pos, choice in choices.items()
    }
    return {
        **tally.figures(),
        "labelled": len(spool),
        "hard": int(is_hard.sum()),
        **_all_together(by_pos.values()),
        "by_pos": by_pos,
        "digest": digest,
    }


def _in_order(
    earlier_idx: Sequence[int], is_chosen: Flags, splits: Array, rng: random.Random
) -> Array:
    """The chosen places by split and idx. New items are shuffled, to hide their labels."""
    ordered = []
    for split in SPLITS:
        places = np.flatnonzero(is_chosen & (splits == split)).tolist()
        rng.shuffle(places)
        ordered += sorted(places, key=earlier_idx.__getitem__)
    return np.array(ordered)


def _hard_among(chosen: Array, choices: Iterable[ChosenItems], size: int) -> Flags:
    is_hard = np.zeros(size, bool)
    for choice in choices:
        places, items = chosen[np.isin(chosen, choice.places)], choice.items
        own = choice.places.searchsorted(places)
        similarities = items.measures["noun_similarity"][own]
        is_hard[places] = hard_subset(similarities, items.is_same[own], choice.splits[own])
    return is_hard


def _shortcut_marks(
    fitted: Iterable[tuple[Array, Shortcuts]], chosen: Array, splits: Array
) -> dict[str, dict[str, str]]:
    """How each shortcut did on each chosen item that it was not fitted on, by split."""
    marks: dict[str, Array] = defaultdict(lambda: np.full(len(splits), NO_ANSWER))
    for places, shortcuts in fitted:
        for name, margins in shortcuts.margins.items():
            is_answered = shortcuts.scored & ~np.isnan(margins)
            marks[name][places[is_answered]] = np.where(margins[is_answered] > 0, RIGHT, WRONG)
    in_split = {split: chosen[splits[chosen] == split] for split in SPLITS}
    return {
        split: {name: "".join(own[places].tolist()) for name, own in marks.items()}
        for split, places in in_split.items()
    }


def _all_together(parts: Collection[Mapping[str, Any]]) -> dict[str, Any]:
    """A shortcut is above the limit if it is so in any part of speech."""
    baselines = pooled([part["baselines"] for part in parts])
    each = [part["shortcuts"] for part in parts]
    return {
        "baselines": baselines,
        "shortcuts": {
            "cross_validated": all(own["cross_validated"] for own in each),
            "best": best_shortcut(baselines),
            "left_out": sum(own["left_out"] for own in each),
            "replaced": sum(own["replaced"] for own in each),
            "above_limit": list(dict.fromkeys(name for own in each for name in own["above_limit"])),
            "obstacle": next((own["obstacle"] for own in each if own["obstacle"]), None),
        },
    }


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
            "for an unverified release."
        )
    return _(
        "No split has items of both labels, so balancing leaves none of the {count}. Wait for "
        "more, release a test set alone, or do not balance."
    ).format(count=labelled)
