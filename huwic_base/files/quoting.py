"""Undoing the quoting that a spreadsheet adds to formats in which `"` is an ordinary character."""

import re


def quoted_cell(separator: str) -> str:
    """The pattern of a whole cell in quotation marks. Its group is what they enclose."""
    return rf'(?<![^{separator}\r\n])"((?:[^"\t\r\n]|"")*+)"(?![^{separator}\r\n])'


_QUOTED_CELL = re.compile(quoted_cell("\t"))
_QUOTED_CELL_OR_STRAY_MARK = re.compile(f'{_QUOTED_CELL.pattern}|"')
_CELL_OF_SEVERAL_LINES = re.compile(r'(?<=\t)"(?:[^"\t\n]|"")*+\n(?:[^"\t]|"")*+"(?![^\t\r\n])')


def has_quoted_cells(text: str) -> bool:
    r"""Whether a spreadsheet has saved these tab-separated lines.

    It leaves no quotation mark outside a quoted cell, and quotes by a rule: every cell with a
    quotation mark, every cell with the list separator, or all text.

    >>> has_quoted_cells('a\t"Jó, de"\nb\tÉp'), has_quoted_cells('a\t"Jó, de"\nb\tÉp, de')
    (True, False)

    In tokenised text a quotation mark is a token, with a space on its inner side.

    >>> has_quoted_cells('a\t" Jó , de "\nb\tÉp')
    False
    """
    if (first := text.find('"')) < 0:
        return False
    cells = []
    for found in _QUOTED_CELL_OR_STRAY_MARK.finditer(text, first):
        if found[1] is None:
            return False
        cells.append(found[1])
    bare = _QUOTED_CELL.sub("", text)
    tokenised = all(cell[:1] == cell[-1:] == " " for cell in cells)
    marks = "" if tokenised else ",;"
    return (
        any('""' in cell for cell in cells)
        or any(mark not in bare and all(mark in cell for cell in cells) for mark in marks)
        or not re.search(r"\b(?!NA\b)[^\W\d_]", bare)  # R leaves its NA bare.
    )


def is_quoted_table(text: str) -> bool:
    r"""`has_quoted_cells` for a table, in which a quoted cell may also have line breaks.

    >>> is_quoted_table('a\t"Jó\nÉp"\tb'), is_quoted_table('a\t"Jó\tb\nc\tÉp"\td')
    (True, False)
    """
    return has_quoted_cells(_CELL_OF_SEVERAL_LINES.sub('"a ""quoted"" cell"', text))


def unquoted_lines(text: str) -> list[str]:
    """Split text into lines, without the quoting that a spreadsheet may have added."""
    if has_quoted_cells(text):
        text = _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text)
    return re.split(r"\r*\n|\r", text)
