"""Reads pairs and labels from any of the formats, which it tells apart by their content."""

import io
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import replace

from annotation.core.formats import durel, json_reading, spreadsheet, wic
from annotation.core.formats.cells import Labelled, Unreadable, label_from, plain
from annotation.core.items import ItemDraft
from huwic_base.errors import BadFile
from huwic_base.files.archives import is_zip
from huwic_base.files.tables import Row, TableFile
from huwic_base.files.text import MAX_BYTES, decode
from huwic_base.i18n import gettext as _


def read_pairs(path: Path, gold: Path | None = None) -> Iterator[ItemDraft]:
    """The file's pairs. Its labels, or those of the gold file, become presupposed labels."""
    file = _File(path)
    if file.is_json:
        pairs = file.json_pairs()
    elif wic.is_wic(file.text):
        pairs = wic.read_pairs(file.text, path.name)
    elif uses := file.table().find(durel.USE_COLUMNS, quoted=False):
        if gold is None:
            cause = _("these are DURel’s uses. Give its judgments or instances as the gold file.")
            raise BadFile(path.name, cause)
        return durel.read_pairs(uses, _File(gold).table().rows(durel.PAIR_COLUMNS, quoted=False))
    elif rows := file.table().find(spreadsheet.COLUMNS):
        pairs = spreadsheet.read_pairs(rows)
    else:
        cause = _(
            "no pairs were found. Expected WiC, SuperGLUE, MCL-WiC, HuLU or DURel, or a table "
            "with the columns word, sentence1 and sentence2."
        )
        raise BadFile(path.name, cause)
    return _with_labels(pairs, read_labels(gold), gold.name) if gold else pairs


def read_labels(path: Path) -> list[Labelled]:
    """JSON or a table with ids and labels, or one label on each line."""
    file = _File(path)
    if file.is_json:
        with file.stream() as stream:
            labels = list(json_reading.read_labels(stream, path.name))
    else:
        rows = file.table().find(["label"]) or _one_on_each_line(file.text, path.name)
        labels = [_labelled(row) for row in rows]
    if not any(label for _id, label in labels):
        raise BadFile(path.name, _("there are no labels in this file."))
    seen = set()
    for name, _label in labels:
        if name and name in seen:
            raise BadFile(path.name, _("the id {id} occurs twice.").format(id=name))
        seen.add(name)
    return labels


class _File:
    """JSON in UTF-8 is streamed. Anything else is read whole, and may be in another encoding."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._data, self.text = b"", ""
        with path.open("rb") as stream:
            head = stream.read(1024)
            self.is_json = json_reading.is_json(head)
            if not self.is_json:
                self._data = head + stream.read(MAX_BYTES)
        if self._data and not is_zip(self._data):
            self.text = decode(self._data, path.name)
            self.is_json = json_reading.is_json(self.text[:1024].encode())

    def stream(self) -> io.BufferedReader | io.BytesIO:
        return io.BytesIO(self.text.encode()) if self.text else self._path.open("rb")

    def json_pairs(self) -> Iterator[ItemDraft]:
        with self.stream() as stream:
            yield from json_reading.read_pairs(stream, self._path.name)

    def table(self) -> TableFile:
        return TableFile(self._data, self._path.name)


def _one_on_each_line(text: str, file: str) -> Iterator[Row]:
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            yield Row(file, number, {"label": line})


def _labelled(row: Row) -> Labelled:
    try:
        return Labelled(plain(row["idx"] or row["id"]), label_from(row["label"]))
    except Unreadable as cause:
        raise cause.at(row.file, row.line) from None


def _with_labels(
    pairs: Iterable[ItemDraft], gold: list[Labelled], file: str
) -> Iterator[ItemDraft]:
    by_id = dict(gold) if all(name for name, _label in gold) else {}
    for number, (pair, in_order) in enumerate(zip_longest(pairs, gold)):
        if pair is None:
            cause = _("it has {labels} labels, but there are {pairs} pairs.")
            raise BadFile(file, cause.format(labels=len(gold), pairs=number))
        if by_id and pair.external_id:
            if pair.external_id not in by_id:
                raise BadFile(file, _("it has no label for {id}.").format(id=pair.external_id))
            yield replace(pair, presupposed=by_id[pair.external_id])
        elif in_order is None:
            cause = _("it has {labels} labels, but there are more pairs.")
            raise BadFile(file, cause.format(labels=len(gold)))
        else:
            yield replace(pair, presupposed=in_order.label)
