"""Writes tables for spreadsheet programs, so that every text stays text."""

import csv
import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING

from huwic_base.errors import TooLarge
from huwic_base.files.text import fit_for_xml
from huwic_base.i18n import gettext as _

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_CELL_LENGTH = 32_767  # Excel's limit

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_EPOCH = datetime(1980, 1, 1)  # The earliest time that a zip file can hold.

Cell = str | int | float | None


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    widths: Mapping[str, int] = field(default_factory=dict)
    """In characters, by column."""


def write_csv(sheet: Sheet, out: IO[bytes]) -> None:
    """CSV for spreadsheet programs: with a BOM, and an apostrophe before would-be formulas."""
    text = io.TextIOWrapper(out, encoding="utf-8-sig", newline="")
    writer = csv.writer(text)
    for row in chain([sheet.columns], sheet.rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row
        )
    text.detach()


def without_formula_guard(cell: str) -> str:
    """Remove the apostrophe that `write_csv` puts before a would-be formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_xlsx(sheets: Iterable[Sheet], out: IO[bytes]) -> None:
    """A workbook whose text stays text. The same sheets give the same bytes."""
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    workbook = Workbook(write_only=True)
    workbook.properties.created = workbook.properties.modified = _EPOCH
    for sheet in sheets:
        _add_sheet(workbook, sheet)
    with TemporaryFile() as draft:
        ExcelWriter(workbook, zipfile.ZipFile(draft, "w")).save()
        with (
            zipfile.ZipFile(draft) as dated,
            zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as undated,
        ):
            for name in dated.namelist():
                # A member that is opened by name is dated 1980.
                with dated.open(name) as source, undated.open(name, "w") as member:
                    shutil.copyfileobj(source, member)


def _add_sheet(workbook: "Workbook", sheet: Sheet) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    page = workbook.create_sheet(sheet.name)
    page.freeze_panes = "A2"
    for number, column in enumerate(sheet.columns, 1):
        page.column_dimensions[get_column_letter(number)].width = sheet.widths.get(column, 16)

    def cell(value: Cell, font: Font | None = None) -> object:
        if not isinstance(value, str):
            return value
        if len(value) > MAX_CELL_LENGTH:
            message = _("“{start}…” is longer than the {limit} characters that a cell can hold.")
            raise TooLarge(message.format(start=value[:40], limit=MAX_CELL_LENGTH))
        text = WriteOnlyCell(page, fit_for_xml(value))
        text.data_type = "s"
        text.number_format = "@"  # Still text after somebody edits it.
        if font:
            text.font = font
        return text

    with closing(page):
        page.append([cell(name, Font(name="Calibri", sz=11, b=True)) for name in sheet.columns])
        for row in sheet.rows:
            page.append([cell(value) for value in row])
