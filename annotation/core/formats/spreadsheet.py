"""Pairs in a table that people edit."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.formats.cells import (
    MAX_WORD_LENGTH,
    UnreadableValue,
    collocate_from,
    label_from,
    offset_from,
    pair_from,
    usage_from,
)
from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.dataset_format import DatasetFormat
from annotation.core.formats.jsonl import FULL_TYPES, full_row
from annotation.core.formats.label_files import with_gold_labels
from annotation.core.formats.records import SPLITS, ItemRecord, ReleaseContents
from huwic_base.files.sheets import Cell, Sheet
from huwic_base.files.tables import Row
from huwic_base.files.xlsx import write_xlsx
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key

_TARGET = f"(.{{1,{MAX_WORD_LENGTH}}}?)"  # Unbounded, marks that never close take quadratic time.
_MARKED = re.compile(rf"\[\[{_TARGET}\]\]|\*\*{_TARGET}\*\*|<b>{_TARGET}</b>")
_WORD = re.compile(r"\w[\w\u0300-\u036f]*(?:[-/]\w[\w\u0300-\u036f]*)*")


def read_pairs(file: DatasetFile, gold: DatasetFile | None) -> Iterator[ItemDraft] | None:
    """The pairs of a table with the columns sentence1 and sentence2. None for any other file."""
    rows = file.table.find(("sentence1", "sentence2"))
    return None if rows is None else with_gold_labels(_pairs(rows), gold)


def _write(contents: ReleaseContents, folder: Path) -> None:
    rows = (_cells(record, contents.version) for record in contents.of(*SPLITS))
    widths = {"sentence1": 70, "sentence2": 70, "answers": 30}
    with (folder / "items.xlsx").open("wb") as file:
        write_xlsx([Sheet("items", [*FULL_TYPES, "target1", "target2"], rows, widths)], file)


def _pairs(rows: Iterable[Row]) -> Iterator[ItemDraft]:
    for row in rows:
        word = row["word"] or row["lemma"] or row["adjective"]
        try:
            if not word:
                raise UnreadableValue(_("there is nothing in a column named word or lemma"))
            yield pair_from(
                word,
                (_usage(row, 1, word), _usage(row, 2, word)),
                pos=row["pos"],
                label=label_from(row["label"] or row["tag"]),
                external_id=row.identifier("idx") or row.identifier("id"),
            )
        except UnreadableValue as cause:
            raise cause.at(row.file, row.line) from None


def _cells(record: ItemRecord, version: int) -> list[Cell]:
    row = full_row(record, version)
    row["label"], row["hard"] = record.label, None if record.hard is None else int(record.hard)
    row["answers"] = "; ".join(
        f"{answer.annotator}: {answer.label}" + (answer.note and f" ({answer.note})")
        for answer in record.answers
    )
    for side, usage in enumerate(record.usages, 1):  # spreadsheets lose spaces around a cell
        indent = len(usage.text) - len(usage.text.lstrip())
        row[f"sentence{side}"] = usage.text.strip()
        row[f"start{side}"], row[f"end{side}"] = usage.start - indent, usage.end - indent
    cells = (None if cell == "" else cell for cell in row.values())  # None is quicker to write
    return [*cells, *(usage.text[usage.start : usage.end] for usage in record.usages)]


def _usage(row: Row, side: int, word: str) -> UsageDraft:
    """The target is given by offsets, by a mark, by its form, or else found from the word."""
    text, form = row[f"sentence{side}"], row[f"target{side}"]
    if row[f"start{side}"] or row[f"end{side}"]:
        start, end = (offset_from(row[name], name) for name in (f"start{side}", f"end{side}"))
        if form and word_key(text[start:end]) != word_key(form):
            cause = _("the offsets give “{found}” instead of “{target}”")
            raise UnreadableValue(cause.format(found=text[start:end][:60], target=form))
    elif len(marks := list(_MARKED.finditer(text))) == 1:
        start, form = marks[0].start(), "".join(marks[0].groups(""))
        text, end = text[:start] + form + text[marks[0].end() :], start + len(form)
    else:
        start, end = _only_place(text, form or word, side)
    collocate = collocate_from(
        *(row[f"{name}{side}"] for name in ("noun", "collocate", "relation"))
    )
    return usage_from(text, start, end, form or word, collocate)


def _only_place(text: str, word: str, side: int) -> tuple[int, int]:
    key = word_key(word)
    places = [found.span() for found in _WORD.finditer(text) if word_key(found[0]).startswith(key)]
    if len(places) != 1:
        cause = _(
            "sentence{side} has {count} words that begin with “{word}”. "
            "Mark the one that is meant, as in [[{word}]]"
        )
        raise UnreadableValue(cause.format(side=side, count=len(places), word=word[:60]))
    return places[0]


FORMAT = DatasetFormat(
    "Excel",
    _write,
    "`label` is same or different, and empty where withheld.",
    has_presupposed=True,
    has_notes=True,
)
