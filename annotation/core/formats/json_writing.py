"""The JSON formats. Every key has one type in all rows, so that loaders find one schema."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec

from annotation.core.formats.records import DEV, SPLITS, TEST, TRAIN, Contents, Record
from annotation.core.pairs.sources import source_of

Row = dict[str, Any]

STEMS = {TRAIN: "train", DEV: "val", TEST: "test"}
_PAIR_TYPES = {
    **dict.fromkeys(("word", "sentence1", "sentence2"), "string"),
    **dict.fromkeys(("start1", "end1", "start2", "end2"), "int64"),
}
HULU_TYPES = {"id": "string", **_PAIR_TYPES, "label": "string"}
SUPERGLUE_TYPES = {"idx": "int64", **_PAIR_TYPES, "label": "bool", "version": "float64"}
FULL_TYPES = {
    **SUPERGLUE_TYPES,
    **dict.fromkeys(("split", "noun1", "noun2", "presupposed"), "string"),
    "answers": dict.fromkeys(("annotator", "label", "note"), "string"),
    **dict.fromkeys(("resolution", "id", "source_id", "pos"), "string"),
    "hard": "bool",
    **dict.fromkeys(("sense1", "sense2", "source1", "source2", "address1", "address2"), "string"),
}

_encode = msgspec.json.Encoder().encode


def write_superglue(contents: Contents, folder: Path) -> None:
    for split, stem in STEMS.items():
        rows = (_superglue_row(record, contents.version) for record in contents.of(split))
        _write_lines(folder / f"{stem}.jsonl", rows)


def write_full(contents: Contents, folder: Path) -> None:
    rows = (full_row(record, contents.version) for record in contents.of(*SPLITS))
    _write_lines(folder / "items.jsonl", rows)


def write_hulu(contents: Contents, folder: Path) -> None:
    for split, stem in STEMS.items():
        with _Array.at(folder / f"{stem}.json") as array:
            for record in contents.of(split):
                row = {"id": str(record.idx), "word": record.lemma, **_sentences(record)}
                array.add(row | {"label": {True: "1", False: "0", None: None}[record.is_same]})


def write_mclwic(contents: Contents, folder: Path) -> None:
    for split in SPLITS:
        stem = f"{split}.{contents.language}-{contents.language}"
        gold_file = folder / f"{stem}.gold"
        with _Array.at(folder / f"{stem}.data") as data, _Array.at(gold_file) as gold:
            for record in contents.of(split):
                name = f"{stem}.{record.idx}"
                sentences = {key: str(value) for key, value in _sentences(record).items()}
                data.add({"id": name, "lemma": record.lemma, "pos": record.pos, **sentences})
                gold.add({"id": name, "tag": "T" if record.is_same else "F"})
        if contents.withholds(split):
            gold_file.unlink()


def full_row(record: Record, version: int) -> Row:
    first, second = record.usages
    return {
        **_superglue_row(record, version),
        "split": record.split,
        "noun1": first.noun,
        "noun2": second.noun,
        "presupposed": record.presupposed,
        "answers": record.answers,
        "resolution": record.resolution,
        "id": record.id,
        "source_id": record.source_id,
        "pos": record.pos,
        "hard": record.hard,
        "sense1": first.sense,
        "sense2": second.sense,
        "source1": source_of(first.corpus, first.source),
        "source2": source_of(second.corpus, second.source),
        "address1": first.document and f"{first.document}#{first.sentence_number}",
        "address2": second.document and f"{second.document}#{second.sentence_number}",
    }


def _superglue_row(record: Record, version: int) -> Row:
    return {
        "idx": record.idx,
        "word": record.lemma,
        **_sentences(record),
        "label": record.is_same,
        "version": float(version),
    }


def _sentences(record: Record) -> Row:
    first, second = record.usages
    return {
        "sentence1": first.text,
        "sentence2": second.text,
        "start1": first.start,
        "end1": first.end,
        "start2": second.start,
        "end2": second.end,
    }


def _write_lines(path: Path, rows: Iterable[Row]) -> None:
    with path.open("wb", buffering=1 << 20) as file:
        file.writelines(_encode(row) + b"\n" for row in rows)


class _Array:
    """An indented JSON array, written one object at a time."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._separator = file, b""

    @classmethod
    @contextmanager
    def at(cls, path: Path) -> Iterator["_Array"]:
        with path.open("wb") as file:
            file.write(b"[")
            yield cls(file)
            file.write(b"\n]\n")

    def add(self, row: Row) -> None:
        indented = msgspec.json.format(_encode([row]), indent=4)
        self._file.write(self._separator + indented[1:-2])
        self._separator = b","
