"""Undoes what a spreadsheet does to lines of tokens: separators, quotation marks and titles.

Every line keeps its number, so that messages point at the file as the user has it.
"""

import re
from itertools import chain

from huwic_base.errors import BadFile
from huwic_base.files.quoting import has_quoted_cells, quoted_cell
from huwic_base.files.tables import MAX_TITLE_ROWS
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats import slash
from induction.core.corpus.opening import OpenedFile
from induction.core.corpus.options import names_columns
from induction.core.corpus.streams import chunks_of, whole_lines

_MIN_COLUMNS = 3
_SAMPLE_LINES = 30
_TITLE_BYTES = 4096


def with_plain_cells(file: OpenedFile, separators: str) -> OpenedFile:
    """The file with its cells unquoted, and with tabs where one of `separators` parted them."""
    separator = _separator(file.head, separators)
    if separator is None:
        return file
    cell_or_separator = re.compile(f"{quoted_cell(separator)}|{separator}".encode())

    def plain(found: re.Match[bytes]) -> bytes:
        return b"\t" if found[1] is None else found[1].replace(b'""', b'"')

    return file.rewritten(cell_or_separator.sub(plain, lines) for lines in whole_lines(file.text))


def without_title(file: OpenedFile, name: str) -> OpenedFile:
    """The file with a title above its column names made into empty lines. Comments stay."""
    top = file.head[:_TITLE_BYTES]
    if b"lemma" not in top.lower():
        return file
    lines = top.split(b"\n")[: MAX_TITLE_ROWS + 1]
    rows = [line.decode(errors="replace").strip().split("\t") for line in lines]
    header = next((place for place, row in enumerate(rows) if names_columns(row)), 0)
    kept = [line if line.startswith(b"#") or not line.strip() else b"" for line in lines[:header]]
    if kept == lines[:header]:
        return file
    if any(sum(map(bool, row)) >= len(rows[header]) for row in rows[:header]):  # Words, perhaps.
        raise BadFile(
            name, _("something stands above the line of column names. Remove it."), line=1
        )
    file.text.read(len(b"\n".join(lines[:header])))
    return file.rewritten(chain([b"\n".join(kept)], chunks_of(file.text)))


def _separator(head: bytes, separators: str) -> str | None:
    """The separator, if a spreadsheet saved this: then all rows have the same width. Else None."""
    if b"\0" in head:
        return None
    if b"\t" not in head and b"</w>" not in head:
        lines = [line.decode(errors="replace") for line in head.split(b"\n", _SAMPLE_LINES)[:-1]]
        for separator in separators if len(lines) > 1 and not slash.fits(lines) else ():
            widths = {_width(line, separator) for line in lines if line.strip()}
            if len(widths) == 1 and widths.pop() >= _MIN_COLUMNS:
                return separator
    return "\t" if b'"' in head and has_quoted_cells(_whole_lines_of(head)) else None


def _width(line: str, separator: str) -> int:
    return re.sub(r'"[^"]*"', "", line).count(separator) + 1


def _whole_lines_of(head: bytes) -> str:
    """Latin-1 is the quickest to decode, and leaves quotation marks and separators as they are."""
    return (head.rpartition(b"\n")[0] or head).decode("latin-1")
