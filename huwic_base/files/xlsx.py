"""Writes an XLSX workbook (ECMA-376) of plain tables, each with a bold heading that stays in view.

openpyxl makes objects for every cell, with which a release takes over twice as long.
"""

import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import escape
from itertools import chain
from math import isfinite
from string import ascii_uppercase
from tempfile import TemporaryFile
from typing import IO

from huwic_base.errors import TooLarge
from huwic_base.files.sheets import Cell, Sheet
from huwic_base.files.text import fit_for_xml
from huwic_base.files.workbooks import MAX_ROWS
from huwic_base.i18n import gettext as _

MAX_CELL_LENGTH = 32_767  # Excel's limit
_USUAL_WIDTH = 16
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
"""Excel would show `_x0041_` as `A`, unless its first underscore is escaped (ST_Xstring)."""

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SPREADSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"

_TEXT, _HEADING = 1, 2
"""Places in `cellXfs`. Their number format, 49, keeps a cell text after somebody edits it."""
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
_FROZEN_HEADING = """<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>"""


def write_xlsx(sheets: Iterable[Sheet], out: IO[bytes]) -> None:
    """A workbook whose text stays text. The same sheets give the same bytes."""
    with TemporaryFile() as draft:  # so that `out` gets nothing if a cell is refused
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, markup in _parts(list(sheets)):
                # A member that is opened by name is dated 1980.
                with io.TextIOWrapper(archive.open(name, "w"), "utf-8", newline="") as part:
                    part.writelines(chain([_DECLARATION], markup))
        draft.seek(0)
        shutil.copyfileobj(draft, out)


def _parts(sheets: Sequence[Sheet]) -> Iterator[tuple[str, Iterable[str]]]:
    paths = [f"xl/worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    kinds = dict.fromkeys(paths, "worksheet") | {"xl/styles.xml": "styles"}
    yield "[Content_Types].xml", _content_types({"xl/workbook.xml": "sheet.main"} | kinds)
    yield "_rels/.rels", _relationships({"xl/workbook.xml": "officeDocument"})
    yield "xl/workbook.xml", _workbook(sheets)
    yield "xl/_rels/workbook.xml.rels", _relationships(kinds, within="xl/")
    yield "xl/styles.xml", [_STYLES]
    yield from zip(paths, map(_worksheet, sheets), strict=True)


def _content_types(kinds: dict[str, str]) -> Iterator[str]:
    of_relationships = "application/vnd.openxmlformats-package.relationships+xml"
    yield f'<Types xmlns="{_PACKAGE}/content-types">'
    yield f'<Default Extension="rels" ContentType="{of_relationships}"/>'
    yield '<Default Extension="xml" ContentType="application/xml"/>'
    for path, kind in kinds.items():
        yield f'<Override PartName="/{path}" ContentType="{_SPREADSHEET_TYPE}.{kind}+xml"/>'
    yield "</Types>"


def _relationships(kinds: dict[str, str], within: str = "") -> Iterator[str]:
    yield f'<Relationships xmlns="{_PACKAGE}/relationships">'
    for number, (path, kind) in enumerate(kinds.items(), 1):
        target = path.removeprefix(within)
        yield f'<Relationship Id="rId{number}" Type="{_RELATIONSHIP}/{kind}" Target="{target}"/>'
    yield "</Relationships>"


def _workbook(sheets: Sequence[Sheet]) -> Iterator[str]:
    yield f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONSHIP}">'
    yield "<bookViews><workbookView/></bookViews><sheets>"
    for number, sheet in enumerate(sheets, 1):
        yield f'<sheet name="{escape(sheet.name)}" sheetId="{number}" r:id="rId{number}"/>'
    yield "</sheets></workbook>"


def _worksheet(sheet: Sheet) -> Iterator[str]:
    yield f'<worksheet xmlns="{_MAIN}">{_FROZEN_HEADING}<cols>'
    for number, column in enumerate(sheet.columns, 1):
        width = sheet.widths.get(column, _USUAL_WIDTH)
        yield f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
    yield "</cols><sheetData>"
    yield _row(1, sheet.columns, _HEADING)
    for number, row in enumerate(sheet.rows, 2):
        if number > MAX_ROWS:
            message = _("“{name}” has more than the {limit:,} rows that a sheet can hold.")
            raise TooLarge(message.format(name=sheet.name, limit=MAX_ROWS))
        yield _row(number, row, _TEXT)
    yield "</sheetData></worksheet>"


def _row(number: int, values: Sequence[Cell], text_style: int) -> str:
    cells = [
        _cell(f"{_column_name(place)}{number}", value, text_style)
        for place, value in enumerate(values)
        if value is not None
    ]
    return f'<row r="{number}">{"".join(cells)}</row>'


def _cell(name: str, value: str | float, text_style: int) -> str:
    if isinstance(value, bool):
        return f'<c r="{name}" t="b"><v>{value:d}</v></c>'
    if not isinstance(value, str):
        return f'<c r="{name}"><v>{value}</v></c>' if isfinite(value) else ""
    if not value:
        return f'<c r="{name}" s="{text_style}"/>'
    if len(value) > MAX_CELL_LENGTH:
        message = _("“{start}…” is longer than the {limit} characters that a cell can hold.")
        raise TooLarge(message.format(start=value[:40], limit=MAX_CELL_LENGTH))
    text = escape(_LIKE_AN_ESCAPE.sub("_x005F_", fit_for_xml(value)), quote=False)
    text = text.replace("\r", "&#13;")  # XML parsers turn a bare one into a line feed.
    string = f'<is><t xml:space="preserve">{text}</t></is>'
    return f'<c r="{name}" s="{text_style}" t="inlineStr">{string}</c>'


@cache
def _column_name(place: int) -> str:
    """The letters of a column, counted from 0.

    >>> [_column_name(place) for place in (0, 25, 26, 702)]
    ['A', 'Z', 'AA', 'AAA']
    """
    rounds, letter = divmod(place, len(ascii_uppercase))
    return (_column_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]
