"""Pairs and labels in JSON, as lines or as one array: SuperGLUE, MCL-WiC, HuLU and our own."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from typing import IO, Any, Protocol, TypeVar

import msgspec
from msgspec import Raw, Struct

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats.cells import (
    LabelLine,
    UnreadableValue,
    cell_text,
    collocate_from,
    label_from,
    offset_from,
    pair_from,
    usage_from,
)
from annotation.core.formats.dataset_file import DatasetFile
from huwic_base.errors import BadFile, TooLarge
from huwic_base.files.text import MAX_BYTES, json_too_deep
from huwic_base.i18n import gettext as _

MAX_LINE_BYTES = 1 << 20
_RANGES = re.compile(r"(\d+)-(?:\d+,\s*\d+-)*(\d+)")

Scalar = int | float | str | None
_Read = TypeVar("_Read")


class JsonLabelled(Struct, kw_only=True, gc=False):
    """An object with an id and a label, under any of their usual keys."""

    idx: Scalar = None
    id: Scalar = None
    label: bool | Scalar = None
    tag: bool | Scalar = None

    def labelled(self) -> LabelLine:
        name = self.id if self.idx is None else self.idx
        label = label_from(self.tag if self.label is None else self.label)
        return LabelLine(cell_text(name), label)


class JsonPair(JsonLabelled, kw_only=True, gc=False):
    """A pair under the keys of SuperGLUE, MCL-WiC, HuLU or our own. Any but two may be null."""

    sentence1: str
    sentence2: str
    word: str | None = None
    lemma: str | None = None
    pos: Scalar = None
    start1: Scalar = None
    end1: Scalar = None
    start2: Scalar = None
    end2: Scalar = None
    ranges1: str | None = None
    ranges2: str | None = None
    noun1: str | None = None
    noun2: str | None = None
    collocate1: str | None = None
    collocate2: str | None = None
    relation1: str | None = None
    relation2: str | None = None

    def word_and_pos(self) -> tuple[str, str]:
        return self.word or self.lemma or "", self.pos if isinstance(self.pos, str) else ""

    def draft(self) -> ItemDraft:
        word, pos = self.word_and_pos()
        first = collocate_from(self.noun1 or "", self.collocate1 or "", self.relation1 or "")
        second = collocate_from(self.noun2 or "", self.collocate2 or "", self.relation2 or "")
        one = _span(1, self.start1, self.end1, self.ranges1)
        other = _span(2, self.start2, self.end2, self.ranges2)
        usages = (
            usage_from(self.sentence1, *one, word, first),
            usage_from(self.sentence2, *other, word, second),
        )
        name, label = self.labelled()
        return pair_from(word, usages, pos=pos, label=label, external_id=name)


class _Layout(Protocol):
    def draft(self) -> ItemDraft: ...


def pairs_in_json(file: DatasetFile, layout: type[_Layout] = JsonPair) -> Iterator[ItemDraft]:
    """An item for each object of the file. `layout` is the struct that the objects fit."""
    decode = msgspec.json.Decoder(layout).decode
    return _objects(file, lambda data: decode(data).draft())


def labels_in_json(file: DatasetFile) -> Iterator[LabelLine]:
    """The id and label of each object."""
    decode = msgspec.json.Decoder(JsonLabelled).decode
    return _objects(file, lambda data: decode(data).labelled())


def objects_in_json(file: DatasetFile, read: Callable[[dict[str, Any]], _Read]) -> Iterator[_Read]:
    """What `read` makes of each object. Its `UnreadableValue` is given the object's place."""
    decode = msgspec.json.Decoder(dict[str, Any]).decode
    return _objects(file, lambda data: read(decode(data)))


def _span(side: int, start: Scalar, end: Scalar, ranges: str | None) -> tuple[int, int]:
    """A target in several parts, as MCL-WiC has them, is taken from its first to its last."""
    if isinstance(start, int) and isinstance(end, int):
        return start, end
    if found := _RANGES.fullmatch(ranges or ""):
        start, end = found.groups()
    return offset_from(start, f"start{side}"), offset_from(end, f"end{side}")


def _objects(file: DatasetFile, read: Callable[[bytes | Raw], _Read]) -> Iterator[_Read]:
    with file.open_json() as stream:
        head = stream.read(1024)
        start = len(BOM_UTF8) if head.startswith(BOM_UTF8) else 0
        stream.seek(start)
        is_array = head[start:].lstrip().startswith(b"[")
        place = UnreadableValue.at_item if is_array else UnreadableValue.at
        for number, data in (_elements if is_array else _lines)(stream, file.name):
            try:
                yield read(data)
            except UnreadableValue as cause:
                raise place(cause, file.name, number) from None
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise place(_cause(error), file.name, number) from None


def _lines(stream: IO[bytes], file: str) -> Iterator[tuple[int, bytes]]:
    number = 0
    while lines := stream.readline(MAX_LINE_BYTES):
        if len(lines) == MAX_LINE_BYTES:
            raise BadFile(file, _("this line is longer than 1 MB."), line=number + 1)
        for line in lines.splitlines():  # at a bare CR too
            number += 1
            if line.strip():
                yield number, line


def _elements(stream: IO[bytes], file: str) -> Iterator[tuple[int, Raw]]:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        message = _("{file} holds more than {limit} MB. Save it as JSON Lines.")
        raise TooLarge(message.format(file=file, limit=MAX_BYTES // 2**20))
    try:
        return enumerate(msgspec.json.decode(data, type=list[Raw]), 1)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(file, f"{_cause(error)}.") from None


def _cause(error: Exception) -> UnreadableValue:
    if isinstance(error, UnicodeDecodeError):
        return UnreadableValue(_("this is not UTF-8, as JSON must be"))
    if isinstance(error, RecursionError):
        return UnreadableValue(json_too_deep())
    if isinstance(error, msgspec.ValidationError):
        return UnreadableValue(str(error).replace("`$.", "`"))
    return UnreadableValue(_("this is not whole JSON ({error})").format(error=error))
