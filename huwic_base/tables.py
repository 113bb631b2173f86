"""Tables as people save them: XLSX, or text with any common separator.

Every cell is read and written as text. The header is the first row that names the required
columns, so a title above it does no harm.
"""

import csv
import io
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime, time
from itertools import chain, islice
from typing import IO, TYPE_CHECKING

from huwic_base.archives import BOUNDED_ZIP_METHODS, check_expansion
from huwic_base.errors import BadFile, TooLarge
from huwic_base.i18n import gettext as _

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_CELL_LENGTH = 32_767  # Excel's limit
MAX_SHEET_ROWS = 2**20  # and Excel's too
MAX_COLUMNS = 256
MAX_TITLE_ROWS = 30

_SEPARATORS = "\t,;|"
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EPOCH = datetime(1980, 1, 1)  # The earliest time that a zip file can hold.

Cell = str | int | float | None
_Lines = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True, slots=True)
class Row:
    """`row["gloss"]` is the cell under that heading, or "" where there is no such column."""

    file: str
    line: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column_key(column), "")

    def error(self, cause: str) -> BadFile:
        return BadFile(self.file, cause, line=self.line)


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    widths: Mapping[str, int] = field(default_factory=dict)
    """In characters, by column."""


def column_key(heading: str) -> str:
    """A heading without what people vary.

    >>> column_key(" Dropped_nouns ")
    'droppednouns'
    """
    return re.sub(r"[\s_-]", "", heading.casefold())


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def decode(data: bytes, file: str) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows' Central European code page."""
    from charset_normalizer import from_bytes

    _check_size(len(data), MAX_BYTES, file)
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1250"]).best()
    if match is None or "\0" in str(match):
        raise BadFile(file, _("this is neither text nor XLSX. Save it as UTF-8 text or XLSX."))
    return str(match)


class TableFile:
    """A file of one table (CSV, TSV) or of several (XLSX). `file` is its name, for messages.

    `quoted=False` is for tab-separated formats in which `"` is an ordinary character.
    """

    def __init__(self, data: bytes, file: str, *, quoted: bool = True) -> None:
        self.file = file
        self._quoted = quoted
        self._workbook = _open_workbook(data, file) if is_workbook(data) else None
        self._text = "" if self._workbook else decode(data, file)

    def rows(self, required: Collection[str]) -> Iterator[Row]:
        """The filled rows of the first table that has all the required columns."""
        found = self.find(required)
        if found is None:
            cause = _("no header row has the columns {columns}.")
            raise BadFile(self.file, cause.format(columns=", ".join(required)))
        return found

    def find(self, required: Collection[str]) -> Iterator[Row] | None:
        """Like `rows`, for a table that may be absent."""
        wanted = {column_key(column) for column in required}
        for place, lines in self._readings():
            for number, header in _possible_headers(lines):
                if wanted <= set(header):
                    _check_header(header, place, number)
                    return _rows_under(header, lines, place, ragged=self._workbook is not None)
        return None

    def _readings(self) -> Iterator[tuple[str, _Lines]]:
        """Each sheet of a workbook, or the text as each separator would split it."""
        if self._workbook is None:
            for separator in _SEPARATORS:
                yield self.file, self._split(separator)
            return
        for sheet in self._workbook.worksheets:
            place = _("{file}, sheet {sheet}").format(file=self.file, sheet=sheet.title)
            sheet.reset_dimensions()  # Some writers state them wrongly.
            yield place, _sheet_lines(sheet.iter_rows(values_only=True), place)

    def _split(self, separator: str) -> _Lines:
        reader = csv.reader(
            io.StringIO(self._text, newline=""),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        number = 1
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells):
                    yield number, [_unguarded(cell.strip()) for cell in cells]
                number = reader.line_num + 1
        except csv.Error as error:
            cause = _("a cell that begins with a quotation mark must end with one.")
            if "field limit" in str(error):
                cause = _("a cell is longer than {limit} characters, or its quotes are not closed.")
                cause = cause.format(limit=csv.field_size_limit())
            raise BadFile(self.file, cause, line=number) from None


def write_csv(sheet: Sheet, out: IO[bytes]) -> None:
    """CSV for spreadsheet programs: with a BOM, and an apostrophe before would-be formulas."""
    text = io.TextIOWrapper(out, encoding="utf-8-sig", newline="")
    writer = csv.writer(text)
    for row in chain([sheet.columns], sheet.rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row
        )
    text.detach()


def write_xlsx(sheets: Iterable[Sheet], out: IO[bytes]) -> None:
    """A workbook whose text stays text. The same sheets give the same bytes."""
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    workbook = Workbook(write_only=True)
    workbook.properties.created = workbook.properties.modified = _EPOCH
    for sheet in sheets:
        _add_sheet(workbook, sheet)
    draft = io.BytesIO()
    ExcelWriter(workbook, zipfile.ZipFile(draft, "w")).save()
    with zipfile.ZipFile(draft) as stamped, zipfile.ZipFile(out, "w") as timeless:
        for name in stamped.namelist():
            timeless.writestr(zipfile.ZipInfo(name), stamped.read(name), zipfile.ZIP_DEFLATED)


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
        text = WriteOnlyCell(page, _NOT_IN_XML.sub(" ", value))
        text.data_type = "s"
        text.number_format = "@"  # Still text after somebody edits it.
        if font:
            text.font = font
        return text

    with closing(page):
        page.append([cell(name, Font(name="Calibri", sz=11, b=True)) for name in sheet.columns])
        for row in sheet.rows:
            page.append([cell(value) for value in row])


def _open_workbook(data: bytes, file: str) -> "Workbook":
    from openpyxl import load_workbook

    _check_size(len(data), MAX_BYTES, file)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            _check_size(unpacked, MAX_UNPACKED_BYTES, file)
            check_expansion(file, packed=len(data), unpacked=unpacked)
            _check_parts(archive)
        return load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except TooLarge:
        raise
    except Exception:  # openpyxl meets a damaged part with whichever error comes first.
        raise BadFile(file, _("this is not a whole XLSX workbook. Save it as XLSX.")) from None


def _check_parts(archive: zipfile.ZipFile) -> None:
    """libxml2 limits nesting and entities, which openpyxl's parser of sheets does not."""
    from lxml import etree

    for part in archive.infolist():
        if part.compress_type not in BOUNDED_ZIP_METHODS:
            raise zipfile.BadZipFile(part.filename)
        if part.filename.endswith(".xml") and part.file_size:
            with archive.open(part) as xml:
                etree.parse(xml, etree.XMLParser(target=_NoTree(), resolve_entities=False))  # type: ignore[arg-type]


class _NoTree:
    def close(self) -> None:
        pass


def _sheet_lines(rows: Iterable[Sequence[object]], place: str) -> _Lines:
    try:
        for number, values in enumerate(rows, 1):
            if number > MAX_SHEET_ROWS:  # openpyxl makes up every row before a far one.
                raise ValueError(number)
            cells = [_as_text(value) for value in values[:MAX_COLUMNS]]
            if any(cells):
                yield number, cells
    except Exception:
        raise BadFile(place, _("the sheet is damaged. Save the workbook again.")) from None


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return (value.date() if value.time() == time() else value).isoformat()
        case _:
            return str(value).strip()


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _possible_headers(lines: _Lines) -> _Lines:
    with suppress(BadFile):  # Quotation marks make no sense under the wrong separator.
        for number, cells in islice(lines, MAX_TITLE_ROWS + 1):
            yield number, [column_key(cell) for cell in cells]


def _check_header(header: list[str], place: str, line: int) -> None:
    if any(header[MAX_COLUMNS:]):
        cause = _("a table can have up to {limit} columns.")
        raise BadFile(place, cause.format(limit=MAX_COLUMNS), line=line)
    for column in filter(None, header):
        if header.count(column) > 1:
            cause = _("two columns are headed “{column}”. Rename or remove one.")
            raise BadFile(place, cause.format(column=column), line=line)


def _rows_under(header: list[str], lines: _Lines, place: str, *, ragged: bool) -> Iterator[Row]:
    for number, cells in lines:
        if not ragged and any(cells[len(header) :]):
            cause = _(
                "{found} cells under {expected} headings. "
                "Put quotation marks around a cell that contains the separator."
            )
            raise BadFile(place, cause.format(found=len(cells), expected=len(header)), line=number)
        if [column_key(cell) for cell in cells[:2]] != header[:2]:  # Not a repeated header.
            yield Row(place, number, dict(zip(header, cells, strict=False)))


def _check_size(size: int, limit: int, file: str) -> None:
    if size > limit:
        message = _("{file} holds more than {limit} MB. Split it into smaller files.")
        raise TooLarge(message.format(file=file, limit=limit // 2**20))
