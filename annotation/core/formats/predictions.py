"""A system's predictions, in a file that may have the gold labels beside them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from annotation.core.formats.cells import LabelLine, UnreadableValue, cell_text, label_from
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.json_reading import objects_in_json
from annotation.core.formats.jsonl import FULL_TYPES
from annotation.core.formats.label_files import bare_labels, check_labels
from annotation.core.formats.logged_samples import as_prediction_row
from huwic_base.errors import BadFile, BadInput
from huwic_base.files.tables import column_key
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.i18n import gettext as _

_PREDICTED = (
    *("prediction", "predictions", "predicted", "predicted_label"),
    *("pred", "preds", "pred_label", "y_pred"),
)
_LABEL = ("label", "tag")
"""A release has its gold labels here, and a submission to SuperGLUE or MCL-WiC its predictions."""
_RELEASED = frozenset(
    map(
        column_key,
        (*FULL_TYPES, *_LABEL, "lemma", "target1", "target2", "identifier1", "identifier2"),
    )
)
_GOLD = re.compile(r"gold.*|presupposed|y?true(label)?|(ground)?truth")
_ID = re.compile(r"[0-9a-f]{16}")

_Read = TypeVar("_Read")


class Prediction(NamedTuple):
    """A predicted label, and whatever its line says of the item. The rest is empty."""

    label: str
    id: str = ""
    idx: str = ""
    version: str = ""
    word: str = ""


class Predictions(NamedTuple):
    """The predictions of a file, and the column that they were read from."""

    file: str
    column: str
    lines: list[Prediction]


def read_predictions(path: Path, column: str = "", language: str = DEFAULT_LANGUAGE) -> Predictions:
    """Read JSON, logged samples, a table or bare labels. `column` is needed unless evident."""
    file = DatasetFile(path, language)
    names = _column_names(file, column)
    column = _choose_column(names, column, file.name) if names else column
    lines = list(_each_row(file, column, partial(_prediction, column_key(column))))
    check_labels(
        file.name, (LabelLine(f"{line.id} {line.idx}".strip(), line.label) for line in lines)
    )
    return Predictions(file.name, column, lines)


def _column_names(file: DatasetFile, column: str) -> list[str]:
    """Refuses a file in which the gold labels could hide the predictions."""
    names: dict[str, None] = {}
    unheaded = set()
    for row in _each_row(file, column, dict):
        names |= dict.fromkeys(filter(None, row))
        unheaded.add(cell_text(row.get("")))
    # A column of row numbers, as pandas and R write it, has no heading either.
    if not column and any(unheaded) and all(map(_is_label, unheaded)):
        raise BadFile(file.name, _("a column of labels has no heading. Give it one."))
    for key, count in Counter(map(column_key, names)).items():
        if count > 1:
            cause = _("two columns are headed “{column}”. Rename or remove one.")
            raise BadFile(file.name, cause.format(column=key[:60]))
    return list(names)


def _is_label(cell: str) -> bool:
    try:
        label_from(cell)
    except UnreadableValue:
        return False
    return True


def _each_row(
    file: DatasetFile, column: str, read: Callable[[Mapping[str, object]], _Read]
) -> Iterator[_Read]:
    if file.is_json:
        yield from objects_in_json(file, lambda row: read(as_prediction_row(row)))
        return
    headings = filter(None, (column, "idx", "id", *_LABEL, *_PREDICTED))
    tables = filter(None, (file.table.find([heading]) for heading in headings))
    for row in next(tables, None) or bare_labels(file.table):
        try:
            yield read({column: row.verbatim(column) for column in row.cells})
        except UnreadableValue as cause:
            raise cause.at(row.file, row.line) from None


def _choose_column(names: Collection[str], wanted: str, file: str) -> str:
    keys = {column_key(name): name for name in names}
    predicted = [name for name in _PREDICTED if column_key(name) in keys]
    labels = [name for name in _LABEL if name in keys]
    unknown = [key for key in keys if key not in _RELEASED]
    # Any column that no release has could be the system's, and `label` the gold one beside it.
    evident = predicted or ([] if unknown else labels)
    key = column_key(wanted)
    if not wanted and len(evident) == 1:
        return evident[0]
    if _GOLD.fullmatch(key) or (predicted and key in labels):
        message = _("{file}: “{column}” has the gold labels. Name the column of the predictions.")
    elif wanted and key in keys:
        return wanted
    elif wanted:
        message = _("{file}: there is no column “{column}”. Choose from: {known}.")
    else:
        message = _("{file}: which column has the predictions? Name the column: {known}.")
    known = ", ".join(keys[key][:60] for key in (*unknown, *labels)) or "–"
    raise BadInput(message.format(file=file, column=wanted, known=known), field="column")


def _prediction(column: str, row: Mapping[str, object]) -> Prediction:
    cells = {column_key(name): value for name, value in row.items()}
    name, idx, version = (cell_text(cells.get(key)) for key in ("id", "idx", "version"))
    if not _ID.fullmatch(name):  # HuLU's id is the idx, and MCL-WiC's ends with it
        name, idx = "", idx or name.rpartition(".")[2]
    word = cell_text(cells.get("lemma") or cells.get("word"))
    return Prediction(label_from(cells.get(column)), name, idx, version, word)
