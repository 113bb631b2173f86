"""Two formats with one reader: a workbook, and its sheet of senses alone as CSV."""

import io

from huwic_base.files.archives import is_zip
from huwic_base.files.sheets import write_csv
from huwic_base.files.xlsx import write_xlsx
from huwic_base.i18n import gettext_noop
from induction.core.review.documents import InventoryDocument
from induction.core.review.formats.base import InventoryFile, InventoryFormat
from induction.core.review.formats.spreadsheet_reading import SENSE_COLUMNS, read_spreadsheet
from induction.core.review.formats.spreadsheet_writing import senses_sheet, sheets


def _write_workbook(document: InventoryDocument) -> bytes:
    out = io.BytesIO()
    write_xlsx(sheets(document), out)
    return out.getvalue()


def _write_table(document: InventoryDocument) -> bytes:
    out = io.BytesIO()
    write_csv(senses_sheet(document.adjectives), out)
    return out.getvalue()


def _is_table(file: InventoryFile) -> bool:
    return file.name.lower().endswith((".csv", ".tsv")) or bool(file.table.find(SENSE_COLUMNS))


XLSX = InventoryFormat(
    suffix="xlsx",
    media_type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    title=gettext_noop("Workbook"),
    description=gettext_noop(
        "Every sense, decision and note. Edit it in Excel or LibreOffice and import it as a new "
        "inventory."
    ),
    recognises=lambda file: is_zip(file.data),
    read=read_spreadsheet,
    write=_write_workbook,
    has_appraisals=True,
    is_binary=True,
)
CSV = InventoryFormat(
    suffix="csv",
    media_type="text/csv; charset=utf-8",
    title=gettext_noop("Table of senses"),
    description=gettext_noop("Senses and decisions, without the notes."),
    recognises=_is_table,
    read=read_spreadsheet,
    write=_write_table,
)
