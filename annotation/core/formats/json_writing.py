"""What the JSON formats share. A key has one type in all rows, so that loaders find one schema."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec

from annotation.core.formats.records import DEV, TEST, TRAIN, ItemRecord

JsonRow = dict[str, Any]

STEMS = {TRAIN: "train", DEV: "val", TEST: "test"}
PAIR_TYPES = {
    **dict.fromkeys(("word", "sentence1", "sentence2"), "string"),
    **dict.fromkeys(("start1", "end1", "start2", "end2"), "int64"),
}

_encode = msgspec.json.Encoder().encode


def sentence_columns(record: ItemRecord) -> JsonRow:
    """An item's two sentences and their offsets, under SuperGLUE's keys."""
    first, second = record.usages
    return {
        "sentence1": first.text,
        "sentence2": second.text,
        "start1": first.start,
        "end1": first.end,
        "start2": second.start,
        "end2": second.end,
    }


def write_lines(path: Path, rows: Iterable[JsonRow]) -> None:
    """Write the rows as JSON Lines."""
    with path.open("wb", buffering=1 << 20) as file:
        file.writelines(_encode(row) + b"\n" for row in rows)


class JsonArray:
    """An indented JSON array, written one object at a time."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._separator = file, b""

    @classmethod
    @contextmanager
    def at(cls, path: Path) -> Iterator["JsonArray"]:
        """An array that is written to the path, and closed when the block ends."""
        with path.open("wb") as file:
            file.write(b"[")
            yield cls(file)
            file.write(b"\n]\n")

    def add(self, row: JsonRow) -> None:
        """Write the next object."""
        indented = msgspec.json.format(_encode([row]), indent=4)
        self._file.write(self._separator + indented[1:-2])
        self._separator = b","
