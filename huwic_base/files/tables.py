"""Reads tables as people save them: XLSX, or text with any common separator.

Every cell is read as text. The header is the first row that names the required columns, so a
title above it does no harm.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice, repeat

from huwic_base.errors import BadFile
from huwic_base.files.archives import is_zip
from huwic_base.files.cells import has_lost_digits, identifier, is_formula_error
from huwic_base.files.quoting import is_quoted_table
from huwic_base.files.sheets import without_formula_guard
from huwic_base.files.text import DEFAULT_LANGUAGE, decode
from huwic_base.files.workbooks import MAX_COLUMNS, Lines, open_workbook, sheets_of
from huwic_base.i18n import gettext as _

MAX_TITLE_ROWS = 30

_SEPARATORS = "\t,;|"
_CODE_FENCE = re.compile(r"\s*(`{3,}|~{3,})\s*")


@dataclass(frozen=True, slots=True)
class Row:
    """`row["gloss"]` is the cell under that heading, or "" where there is no such column."""

    file: str
    line: int
    cells: Mapping[str, str]
    """By `column_key`. A cell without a heading is under ""."""
    repeated: Mapping[str, int] = field(default_factory=dict)
    """The headings that several columns have, each with the header's line."""

    def __getitem__(self, column: str) -> str:
        return self.verbatim(column).strip()

    def verbatim(self, column: str) -> str:
        """The cell with its outer spaces, which character offsets may count."""
        if (key := column_key(column)) in self.repeated:
            raise _repeated_heading(key, self.file, self.repeated[key])
        return self.cells.get(key, "")

    def identifier(self, column: str) -> str:
        """A name or a number, spelt as `cells.identifier` does."""
        if is_formula_error(cell := self[column]):
            raise self.error(_("“{cell}” is the error of a formula.").format(cell=cell))
        if has_lost_digits(cell):
            cause = _(
                "“{cell}” is a long number of which a spreadsheet has kept only the first digits. "
                "Format the column as text, and fill it in again."
            )
            raise self.error(cause.format(cell=cell))
        return identifier(cell)

    def error(self, cause: str) -> BadFile:
        return BadFile(self.file, cause, line=self.line)


class TableFile:
    """A file of one table (CSV, TSV) or of several (XLSX). `file` is its name, for messages."""

    def __init__(self, data: bytes, file: str, language: str = DEFAULT_LANGUAGE) -> None:
        self.file = file
        self._workbook = open_workbook(data, file) if is_zip(data) else None
        self.text = "" if self._workbook else decode(data, file, language)
        """Empty for a workbook."""

    def rows(self, required: Collection[str], *, quoted: bool = True) -> Iterator[Row]:
        """The filled rows of the first table that has all the required columns.

        `quoted=False` is for tab-separated formats in which `"` is an ordinary character.
        """
        found = self.find(required, quoted=quoted)
        if found is None:
            cause = _("no header row has the columns {columns}.")
            raise BadFile(self.file, cause.format(columns=", ".join(required)))
        return found

    def find(self, required: Collection[str], *, quoted: bool = True) -> Iterator[Row] | None:
        """Like `rows`, for a table that may be absent."""
        wanted = set(map(column_key, required))
        for place, lines in self._candidate_tables(quoted):
            for number, header in _possible_headers(lines):
                if wanted <= set(header):
                    repeated = _repeated_headings(header, wanted, place, number)
                    ragged = self._workbook is not None
                    return _rows_under(header, lines, place, repeated, ragged=ragged)
        return None

    def _candidate_tables(self, quoted: bool) -> Iterator[tuple[str, Lines]]:
        """Each sheet of a workbook, or the text as each separator would split it."""
        if self._workbook:
            yield from sheets_of(self._workbook, self.file)
            return
        for separator in _SEPARATORS:
            as_csv = quoted or separator != "\t" or is_quoted_table(self.text)
            yield self.file, self._split(separator, quoted=as_csv)

    def _split(self, separator: str, *, quoted: bool) -> Lines:
        reader = csv.reader(
            io.StringIO(self.text, newline=""),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=quoted and separator != "\t",
            strict=True,
        )
        number = 1
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield number, list(map(without_formula_guard, cells))
                number = reader.line_num + 1
        except csv.Error as error:
            cause = _("a cell that begins with a quotation mark must end with one.")
            if "field limit" in str(error):
                cause = _("a cell is longer than {limit} characters, or its quotes are not closed.")
                cause = cause.format(limit=csv.field_size_limit())
            raise BadFile(self.file, cause, line=number) from None


@lru_cache(4 * MAX_COLUMNS)
def column_key(heading: str) -> str:
    """A heading without case, spaces, underscores and hyphens.

    >>> column_key(" Dropped_nouns ")
    'droppednouns'
    """
    return re.sub(r"[\s_-]", "", heading.casefold())


def _possible_headers(lines: Lines) -> Lines:
    with suppress(BadFile):  # Quotation marks make no sense under the wrong separator.
        for number, cells in islice(lines, MAX_TITLE_ROWS + 1):
            yield number, [column_key(cell) for cell in cells]


def _repeated_headings(
    header: list[str], required: Collection[str], place: str, line: int
) -> dict[str, int]:
    """Checks a header. An optional column that is there twice is refused only if it is read."""
    if any(header[MAX_COLUMNS:]):
        cause = _("a table can have up to {limit} columns.")
        raise BadFile(place, cause.format(limit=MAX_COLUMNS), line=line)
    repeated = [column for column, count in Counter(header).items() if column and count > 1]
    for column in repeated:
        if column in required:
            raise _repeated_heading(column, place, line)
    return dict.fromkeys(repeated, line)


def _repeated_heading(column: str, place: str, line: int) -> BadFile:
    cause = _("two columns are headed “{column}”. Rename or remove one.")
    return BadFile(place, cause.format(column=column), line=line)


def _rows_under(
    header: list[str], lines: Lines, place: str, repeated: Mapping[str, int], *, ragged: bool
) -> Iterator[Row]:
    """The rows below a header. Skips repeated headers and a closing Markdown fence."""
    for number, cells in lines:
        if _CODE_FENCE.fullmatch(cells[0]) and not any(map(str.strip, cells[1:])):
            if next(lines, None):
                cause = _("a Markdown code fence ends the table here. Remove it and what follows.")
                raise BadFile(place, cause, line=number)
            return
        stray = next(filter(str.strip, cells[len(header) :]), "")
        if stray and not ragged:
            cause = _(
                "{found} cells under {expected} headings. "
                "Put quotation marks around a cell that contains the separator."
            )
            raise BadFile(place, cause.format(found=len(cells), expected=len(header)), line=number)
        padded = chain(cells, repeat(""))
        if not all(column_key(cell) == key for cell, key in zip(padded, header, strict=False)):
            by_heading = dict(zip(header, cells, strict=False))
            yield Row(place, number, by_heading | {"": stray} if stray else by_heading, repeated)
