"""Reads pairs and labels from any of the formats, which it tells apart by their content."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import zip_longest
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats import durel, json_reading, spreadsheet, wic
from annotation.core.formats.cells import Labelled, Unreadable, label_from
from annotation.core.formats.json_reading import Read
from huwic_base.errors import BadFile
from huwic_base.files.quoting import unquoted_lines
from huwic_base.files.tables import Row, TableFile
from huwic_base.files.text import MAX_BYTES
from huwic_base.i18n import gettext as _

_HEAD_BYTES = 1024


def read_pairs(path: Path, gold: Path | None = None) -> Iterator[ItemDraft]:
    """The file's pairs. Its labels, or those of the gold file, become presupposed labels."""
    file = _File(path)
    if file.is_json:
        pairs = file.from_json(json_reading.read_pairs)
    elif wic.is_wic(file.table.text):
        pairs = wic.read_pairs(file.table.text, path.name)
    elif uses := file.table.find(durel.USE_COLUMNS, quoted=False):
        if gold is None:
            cause = _("these are DURel’s uses. Give its judgments or instances as the gold file.")
            raise BadFile(path.name, cause)
        return durel.read_pairs(uses, _File(gold).table.rows(durel.PAIR_COLUMNS, quoted=False))
    elif rows := file.table.find(spreadsheet.COLUMNS):
        pairs = spreadsheet.read_pairs(rows)
    else:
        cause = _(
            "no pairs were found. Expected WiC, SuperGLUE, MCL-WiC, HuLU or DURel, or a table "
            "with the columns word, sentence1 and sentence2."
        )
        raise BadFile(path.name, cause)
    return _with_labels(pairs, read_labels(gold, gold=True), gold.name) if gold else pairs


def read_labels(path: Path, *, gold: bool = False) -> list[Labelled]:
    """JSON or a table with ids and labels, or one label on each line.

    Systems often write their `prediction` beside the gold `label`, which must not be scored.
    """
    file = _File(path)
    if file.is_json:
        labels = list(file.from_json(partial(json_reading.read_labels, gold=gold)))
    else:
        labels = list(_labels_in(file.table, ["label"] if gold else ["prediction", "label"]))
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
        with path.open("rb") as stream:
            self._is_streamed = json_reading.is_json(stream.read(_HEAD_BYTES))

    @cached_property
    def table(self) -> TableFile:
        with self._path.open("rb") as stream:
            return TableFile(stream.read(MAX_BYTES + 1), self._path.name)

    @property
    def is_json(self) -> bool:
        return self._is_streamed or json_reading.is_json(self.table.text[:_HEAD_BYTES].encode())

    def from_json(self, read: Callable[[IO[bytes], str], Iterator[Read]]) -> Iterator[Read]:
        with self._path.open("rb") if self._is_streamed else self._in_utf8() as stream:
            yield from read(stream, self._path.name)

    def _in_utf8(self) -> IO[bytes]:
        return io.BytesIO(self.table.text.encode())


def _labels_in(table: TableFile, columns: Sequence[str]) -> Iterator[Labelled]:
    for column in columns:
        if rows := table.find([column]):
            return (_labelled(row, column) for row in rows)
    lines = enumerate(unquoted_lines(table.text), 1)
    rows = (Row(table.file, number, {"label": line}) for number, line in lines if line.strip())
    return (_labelled(row, "label") for row in rows)


def _labelled(row: Row, column: str) -> Labelled:
    try:
        return Labelled(row.identifier("idx") or row.identifier("id"), label_from(row[column]))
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
