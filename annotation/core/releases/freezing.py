"""Chooses a release's items and freezes them, with only a few numbers of each in memory."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from contextlib import ExitStack
from itertools import compress
from sys import intern
from typing import Any, NamedTuple

import msgspec
import numpy as np

from annotation.core.formats.records import SPLITS, STOOD_IN, TEST, Record
from annotation.core.labels import DIFFERENT, SAME
from annotation.core.pairs.matching import Mix
from annotation.core.releases import baselines
from annotation.core.releases.allotment import Ties, allot
from annotation.core.releases.frozen import Frozen
from annotation.core.releases.options import Options
from annotation.core.releases.tally import Tally
from annotation.core.spool import Spool, spool_in
from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from huwic_base.words import word_key

_STRIDE = 2_000


class _Candidate(NamedTuple):
    demerit: int
    """Items released before come first, and then those that people have labelled."""
    place: int
    noun1: str
    noun2: str


class _Chosen(NamedTuple):
    candidate: _Candidate
    split: str
    is_same: bool


def freeze(
    records: Iterable[Record],
    frozen: Frozen,
    options: Options,
    ties: Ties,
    *,
    released_before: Set[int] = frozenset(),
    lookup: baselines.Lookup | None = None,
    progress: Progress = SILENT,
) -> dict[str, Any]:
    """Fill the folder from labelled records. Gives the figures for the datasheet."""
    with spool_in(frozen.folder) as spool:
        candidates = _spooled(records, spool, released_before, progress)
        chosen = _choose(candidates, options, ties)
        nouns = [(each.candidate.noun1, each.candidate.noun2) for each in chosen]
        similarities = baselines.noun_similarities(nouns, lookup)
        is_same = np.array([each.is_same for each in chosen], bool)
        hard = baselines.matched(similarities, is_same, [each.split for each in chosen])
        if options.hard_only:
            chosen = list(compress(chosen, hard))
            similarities, is_same, hard = similarities[hard], is_same[hard], hard[hard]
        if not chosen:
            raise Refused(_why_empty(len(spool), options))
        progress.stage(_("Freezing the items"), len(chosen))
        tally = Tally()
        digest = _write(tally.counting(_placed(chosen, hard.tolist(), spool, progress)), frozen)

    earlier = {} if options.resplit else ties.earlier
    frozen.seal({**earlier, **tally.split_of}, tally.item_ids)
    in_test = np.array([each.split == TEST for each in chosen])
    return {
        **tally.figures(),
        "labelled": len(spool),
        "hard": int(hard.sum()),
        "baselines": baselines.shortcuts(
            is_same,
            np.array(tally.lemmas),
            {**tally.measures(), "noun_similarity": similarities},
            {"all": np.ones(len(chosen), bool), "test": in_test, "hard": hard},
        ),
        "digest": digest,
    }


_Candidates = dict[str, dict[str, list[_Candidate]]]
"""By lemma and label."""


def _spooled(
    records: Iterable[Record], spool: Spool, released_before: Set[int], progress: Progress
) -> _Candidates:
    candidates: _Candidates = defaultdict(lambda: {SAME: [], DIFFERENT: []})
    encode = msgspec.msgpack.Encoder().encode
    for place, record in enumerate(records):
        first, second = record.usages
        demerit = 2 * (record.resolution == STOOD_IN) + (record.item_id not in released_before)
        candidate = _Candidate(demerit, place, intern(first.noun), intern(second.noun))
        candidates[word_key(record.lemma)][record.label].append(candidate)
        spool.append(encode(record))
        if place % _STRIDE == _STRIDE - 1:
            progress.advance(_STRIDE)
    return candidates


def _choose(candidates: _Candidates, options: Options, ties: Ties) -> list[_Chosen]:
    """By split, and shuffled within it, so that no place or number shows a label."""
    chance = random.Random(options.seed)
    available = {
        lemma: Mix(len(labels[SAME]), len(labels[DIFFERENT]))
        for lemma, labels in candidates.items()
    }
    by_split: dict[str, list[_Chosen]] = {split: [] for split in SPLITS}
    for lemma, (split, mix) in allot(available, options, ties).items():
        for label, count in zip((SAME, DIFFERENT), mix, strict=True):
            offered = candidates[lemma][label]
            if count < len(offered):
                chance.shuffle(offered)
                offered.sort(key=lambda candidate: candidate.demerit)
            by_split[split] += [_Chosen(each, split, label == SAME) for each in offered[:count]]
    for chosen in by_split.values():
        chance.shuffle(chosen)
    return [each for chosen in by_split.values() for each in chosen]


def _placed(
    chosen: list[_Chosen], hard: list[bool], spool: Spool, progress: Progress
) -> Iterator[Record]:
    decode = msgspec.msgpack.Decoder(Record).decode
    for idx, each in enumerate(chosen):
        record = decode(spool[each.candidate.place])
        first, second = record.usages
        content = f"{first.text}\0{first.start}\0{second.text}\0{second.start}\0{record.source_id}"
        record.id = hashlib.blake2b(content.encode(), digest_size=8).hexdigest()
        record.idx, record.split, record.hard = idx, each.split, hard[idx]
        yield record
        if idx % _STRIDE == _STRIDE - 1:
            progress.advance(_STRIDE)


def _write(records: Iterable[Record], frozen: Frozen) -> str:
    encode, digest = msgspec.json.Encoder().encode, hashlib.sha256()
    with ExitStack() as stack:
        files = {split: stack.enter_context(frozen.file_of(split).open("wb")) for split in SPLITS}
        for record in records:
            line = encode(record) + b"\n"
            files[record.split].write(line)
            digest.update(line)
    return digest.hexdigest()


def _why_empty(labelled: int, options: Options) -> str:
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
