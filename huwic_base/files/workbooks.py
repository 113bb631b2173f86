"""The cells of an XLSX workbook, as text."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from typing import TYPE_CHECKING

from huwic_base.errors import BadFile, BadInput
from huwic_base.files.archives import BOUNDED_ZIP_METHODS, check_expansion
from huwic_base.files.text import check_size, fit_for_xml
from huwic_base.i18n import gettext as _

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_ROWS = 2**20  # Excel's limit
MAX_COLUMNS = 256
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
"""How Excel writes a control character or an underscore (ST_Xstring). openpyxl leaves it so."""

Lines = Iterator[tuple[int, list[str]]]
"""The rows that are not empty, each with its number."""


def open_workbook(data: bytes, file: str) -> "Workbook":
    from openpyxl import load_workbook

    check_size(len(data), file)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            check_size(unpacked, file, MAX_UNPACKED_BYTES)
            check_expansion(file, packed=len(data), unpacked=unpacked)
            _check_parts(archive, file)
        return load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except BadInput:
        raise
    except Exception:  # openpyxl meets a damaged part with whichever error comes first.
        raise BadFile(file, _("this is not a whole XLSX workbook. Save it as XLSX.")) from None


def sheets_of(workbook: "Workbook", file: str) -> Iterator[tuple[str, Lines]]:
    """The rows of each sheet, with a description of the sheet for error messages."""
    for sheet in workbook.worksheets:
        place = _("{file}, sheet {sheet}").format(file=file, sheet=sheet.title)
        sheet.reset_dimensions()  # Some writers state them wrongly.
        yield place, _lines(sheet.iter_rows(values_only=True), place)


def _check_parts(archive: zipfile.ZipFile, file: str) -> None:
    """libxml2 limits nesting and entities, which openpyxl's parser of sheets does not."""
    from lxml import etree

    from huwic_base.files import xml

    for part in archive.infolist():
        if part.compress_type not in BOUNDED_ZIP_METHODS:
            raise zipfile.BadZipFile(part.filename)
        if part.filename.endswith(".xml") and part.file_size:
            try:
                with archive.open(part) as markup:
                    etree.parse(markup, xml.checker())
            except etree.XMLSyntaxError as error:
                if cause := xml.limit_passed(error):
                    raise BadFile(file, cause) from None
                raise


def _lines(rows: Iterable[Sequence[object]], place: str) -> Lines:
    try:
        for number, values in enumerate(rows, 1):
            if number > MAX_ROWS:  # openpyxl makes up every row before a far one.
                cause = _("a sheet can have up to {limit:,} rows.")
                raise BadFile(place, cause.format(limit=MAX_ROWS))
            cells = [_as_text(value) for value in values[:MAX_COLUMNS]]
            if any(map(str.strip, cells)):
                yield number, cells
    except BadFile:
        raise
    except Exception:
        raise BadFile(place, _("the sheet is damaged. Save the workbook again.")) from None


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str() if "_x" in value:
            return fit_for_xml(_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value))
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return (value.date() if value.time() == time() else value).isoformat()
        case _:
            return str(value)
