"""What the JSON formats share. A key has one type in all rows, so that loaders find one schema."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from typing import Any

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


@contextmanager
def json_array(path: Path) -> Iterator[Callable[[JsonRow], object]]:
    """Write an indented JSON array. Gives the function that adds the next object to it."""
    separators = chain([b""], repeat(b","))
    with path.open("wb") as file:
        file.write(b"[")
        yield lambda row: file.write(next(separators) + _as_element(row))
        file.write(b"\n]\n")


def _as_element(row: JsonRow) -> bytes:
    """Indented as inside an array, whose brackets are cut off."""
    return msgspec.json.format(_encode([row]), indent=4)[1:-2]
