"""CoNLL-U and its forerunners, CoNLL-U Plus and emtsv: they differ only in their columns."""

import re
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.corpus.formats import table
from induction.core.corpus.formats.columns import UNUSED, Columns, columns_by_content, table_layout
from induction.core.corpus.formats.format import FileStart, Format
from induction.core.corpus.formats.table import ALONE, BLANK, FIRST
from induction.core.corpus.frames import where
from induction.core.corpus.layout import NO_VALUE, BadRow, CorpusLayout, TokenBatch
from induction.core.corpus.options import FORMATS, column_role, names_columns
from induction.core.corpus.tagsets.recognition import recognise_tagset

_CONLLU_COLUMNS = (
    *("id", "form", "lemma", "upos", "xpos"),
    *("feats", "head", "deprel", "deps", "misc"),
)
_CONLLU_MIN_WIDTH = 8
_CONLL_2009_PAIRS = ("lemma", "xpos", "feats", "head", "deprel")
_FIRST_SENTENCES_BYTES = 4096
_SPACE_TOKEN = re.compile(rb"(?m)^(\d+)\t(\s{1,200})\t(?:\2|_)?\t(?=\S)")
_TEXT_OF_SEVERAL_LINES = re.compile(rb"(?m)^# text =.*\n(?:[^\t\n]*\n){1,200}+(?=1[\t-])")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")


def _declared_columns(comments: str) -> Columns:
    """The columns that a `# global.columns` line among the comments names, if any."""
    declaration = _DECLARATION.search(comments)
    return tuple(map(column_role, declaration[1].split())) if declaration else ()


def _header(file: FileStart) -> Columns:
    is_header = file.rows and names_columns(file.rows[0])
    return tuple(map(column_role, file.rows[0])) if is_header else ()


def _is_conllu(file: FileStart) -> bool:
    return bool(_declared_columns(file.comments)) or (file.numbered and not file.has_structure_tags)


def _conllu_layout(file: FileStart) -> CorpusLayout:
    declared = _declared_columns(file.comments)
    layout = _layout(file, "conllu", declared)
    # CoNLL-2009 ends in a column for each predicate of the sentence.
    return (
        replace(layout, further_columns=True) if not declared and _is_conll_2009(file) else layout
    )


def _named_layout(file: FileStart, format_: str, declared: Columns) -> CorpusLayout:
    if not declared and not file.options.columns:
        cause = _("{format} files name their columns on the first line, and this one does not.")
        raise BadFile(file.name, cause.format(format=FORMATS[format_]), line=1)
    return _layout(file, format_, declared)


def _layout(file: FileStart, format_: str, declared: Columns) -> CorpusLayout:
    layout = table_layout(file, format_, lambda file: declared or _unnamed_columns(file))
    has_text = b"# text" in file.head[: file.start + _FIRST_SENTENCES_BYTES]
    return replace(
        layout,
        columns_declared=layout.columns == declared,
        exact_spacing=layout.exact_spacing or (has_text and b"SpaceAfter=" in file.head),
    )


def _unnamed_columns(file: FileStart) -> Columns:
    if _is_conll_2009(file):
        # Each comes as annotated and as predicted, and a parser fills only the second.
        columns = ["id", "form"]
        for role in _CONLL_2009_PAIRS:
            is_empty = set(file.column(len(columns))).issubset(NO_VALUE)
            columns += [UNUSED, role] if is_empty else [role, UNUSED]
        return tuple(columns)
    if 0 < file.width < _CONLLU_MIN_WIDTH:
        return columns_by_content(file)
    return _CONLLU_COLUMNS[: file.width or None]


def _is_conll_2009(file: FileStart) -> bool:
    """Where CoNLL-U has its tags and heads, CoNLL-2009 has lemmas and features."""
    if file.width < 2 + 2 * len(_CONLL_2009_PAIRS) or any(map(str.isdecimal, file.column(6))):
        return False
    return recognise_tagset(file.column(3)) != "ud"


def _ends_sentence(before: bytes, line: bytes, layout: CorpusLayout) -> bool:
    """An empty line after a token. Others may lie within a token that is itself a line end."""
    return line.isspace() and b"\t" in before.strip()


def _parse(text: bytes, layout: CorpusLayout, *, has_header: bool = False) -> TokenBatch:
    try:
        return _tokens(text, layout, has_header=has_header)
    except BadRow:
        # Looking for these beforehand would slow down every sound file.
        return _tokens(_without_raw_line_ends(text), layout, has_header=has_header)


def _without_raw_line_ends(text: bytes) -> bytes:
    """spaCy's writers leave line ends in tokens and in `# text`. Comments keep the lines' count."""
    text = _TEXT_OF_SEVERAL_LINES.sub(lambda found: re.sub(rb"\n(?=[^#])", b"\n# ", found[0]), text)
    return _SPACE_TOKEN.sub(
        lambda found: b"#\n" * found[0].count(b"\n") + found[1] + b"\t \t \t", text
    )


def _tokens(text: bytes, layout: CorpusLayout, *, has_header: bool) -> TokenBatch:
    cells = table.read_cells(text, layout)
    # "#" is a word too, where the form comes first, and a spreadsheet's "#N/A" is an id.
    is_remark = FIRST.str.starts_with("# ") | FIRST.str.contains("=", literal=True)
    is_comment = where(
        cells, FIRST.str.starts_with("#") & (ALONE | (is_remark & (layout.columns[0] == "id")))
    )
    is_break = where(cells, BLANK)
    if has_header:
        is_break = is_break | _headers(cells)
    rows, blanks = table.without_blanks(cells, np.flatnonzero(~(is_comment | is_break)))
    table.check_width(text, cells, rows, layout)

    cells, joined, rows, restarts = table.numbered_words(cells, rows)
    breaks = [np.flatnonzero(is_break), blanks, restarts]
    words, word_ids = table.distinct_words(cells, rows, layout)
    batch = TokenBatch(words, word_ids, rows, joined[rows], np.concatenate(breaks))
    batch.dependencies = table.dependencies(cells, rows)
    _read_comments(batch, cells, is_comment, layout)
    if "wsafter" in cells.columns:
        ends = where(cells, pl.col("wsafter").str.contains(r"\n\n", literal=True))
        batch.paragraphs = np.concatenate([batch.paragraphs, np.flatnonzero(ends) + 1])
    return batch


def _headers(cells: pl.DataFrame) -> NDArray[np.bool_]:
    """The line of column names, which recurs in files that were joined end to end."""
    named = [
        pl.col(role).str.contains(f"(?i)^\\s*({names})\\s*$")
        for role, names in (("form", "form|word"), ("lemma", "lemma"))
    ]
    return where(cells, pl.all_horizontal(named))


def _read_comments(
    batch: TokenBatch, cells: pl.DataFrame, is_comment: NDArray[np.bool_], layout: CorpusLayout
) -> None:
    rows = np.flatnonzero(is_comment)
    comments = cells.select("first")[rows]
    batch.paragraphs = rows[where(comments, FIRST.str.contains(r"^#\s*newpar\b"))]
    telling = where(comments, FIRST.str.contains(r"^#\s*(newdoc|global\.columns)\b"))
    for row, comment in zip(rows[telling].tolist(), comments["first"].filter(telling), strict=True):
        if document := _NEW_DOCUMENT.match(comment):
            batch.documents.append((row, document[1]))
        elif layout.columns_declared and _declared_columns(comment) != layout.columns:
            raise BadRow(row, _("the columns change here. Split the file at this line."))


CONLLU = Format(_is_conllu, _conllu_layout, _parse, _ends_sentence)
CONLLU_PLUS = Format(
    lambda file: _declared_columns(file.comments) not in ((), _CONLLU_COLUMNS),
    lambda file: _named_layout(file, "conllup", _declared_columns(file.comments)),
    _parse,
    _ends_sentence,
)
EMTSV = Format(
    lambda file: bool(_header(file)),
    lambda file: _named_layout(file, "emtsv", _header(file)),
    partial(_parse, has_header=True),
    _ends_sentence,
)
