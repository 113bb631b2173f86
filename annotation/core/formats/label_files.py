"""Gold files, which have labels alone."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from msgspec.structs import replace

from annotation.core.campaigns.items import ItemDraft
from annotation.core.formats.cells import LabelLine, UnreadableValue, label_from
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.json_reading import labels_in_json
from huwic_base.errors import BadFile
from huwic_base.files.quoting import unquoted_lines
from huwic_base.files.tables import Row, TableFile
from huwic_base.i18n import gettext as _


def read_labels(file: DatasetFile) -> list[LabelLine]:
    """The labels of JSON, of a table, or of lines that may each have an id and a tab before it."""
    if file.is_json:
        labels = list(labels_in_json(file))
    else:
        rows = file.table.find(["label"]) or map(_with_id, bare_labels(file.table))
        labels = list(map(_labelled, rows))
    check_labels(file.name, labels)
    return labels


def check_labels(file: str, lines: Iterable[LabelLine]) -> None:
    """Refuse a file that has no label, or that names an item twice."""
    seen, has_label = set(), False
    for name, label in lines:
        if name and name in seen:
            raise BadFile(file, _("the id {id} occurs twice.").format(id=name))
        seen.add(name)
        has_label |= bool(label)
    if not has_label:
        raise BadFile(file, _("there are no labels in this file."))


def with_gold_labels(pairs: Iterator[ItemDraft], gold: DatasetFile | None) -> Iterator[ItemDraft]:
    """The pairs with the gold file's labels, if there is one, matched by id or else by order."""
    return _with_labels(pairs, read_labels(gold), gold.name) if gold else pairs


def bare_labels(table: TableFile) -> Iterator[Row]:
    """The lines of a file without a header, as rows with a `label`."""
    lines = enumerate(unquoted_lines(table.text), 1)
    return (Row(table.file, number, {"label": line}) for number, line in lines if line.strip())


def _with_id(line: Row) -> Row:
    name, _tab, label = line["label"].rpartition("\t")
    return Row(line.file, line.line, {"id": name, "label": label})


def _labelled(row: Row) -> LabelLine:
    try:
        return LabelLine(row.identifier("idx") or row.identifier("id"), label_from(row["label"]))
    except UnreadableValue as cause:
        raise cause.at(row.file, row.line) from None


def _with_labels(
    pairs: Iterable[ItemDraft], gold: list[LabelLine], file: str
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
