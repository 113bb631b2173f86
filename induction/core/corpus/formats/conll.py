"""CoNLL-U, CoNLL-U Plus and emtsv: they differ only in how their columns are named."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.i18n import gettext as _
from induction.core.corpus.formats import table
from induction.core.corpus.formats.table import ALONE, BLANK, FIRST
from induction.core.corpus.frames import Rows, where
from induction.core.corpus.layout import BadRow, CorpusLayout, TokenBatch
from induction.core.corpus.options import column_role

CONLLU_COLUMNS = (
    *("id", "form", "lemma", "upos", "xpos"),
    *("feats", "head", "deprel", "deps", "misc"),
)
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")


def declared_columns(comments: str) -> tuple[str, ...] | None:
    """The columns that a `# global.columns` line among the comments names, or None."""
    declaration = _DECLARATION.search(comments)
    return tuple(map(column_role, declaration[1].split())) if declaration else None


def ends_sentence(line: bytes, layout: CorpusLayout) -> bool:
    """Whether a block may end after this line: here, an empty one."""
    return line.isspace()


def parse(text: bytes, layout: CorpusLayout) -> TokenBatch:
    """The tokens of a block of text. Raises `BadRow` for a faulty line."""
    cells = table.read_cells(text, layout)
    # "#" is a word too, where the form comes first.
    is_comment = where(cells, FIRST.str.starts_with("#") & (ALONE | (layout.columns[0] == "id")))
    is_break = where(cells, BLANK)
    if layout.format == "emtsv":
        is_break = is_break | _headers(cells)
    rows, blanks = table.without_blanks(cells, np.flatnonzero(~(is_comment | is_break)))
    table.check_width(text, cells, rows, layout)

    joined = table.joined(cells)
    breaks = [np.flatnonzero(is_break), blanks]
    if "id" in cells.columns:
        ids = cells["id"].cast(pl.UInt32, strict=False)
        is_word = ids.is_not_null().to_numpy()
        rows, others = rows[is_word[rows]], rows[~is_word[rows]]
        breaks.append(np.flatnonzero((ids == 1).fill_null(False).to_numpy()))
        if len(others):
            cells, joined = _with_fused_forms(cells, joined, rows, others)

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


def _with_fused_forms(
    cells: pl.DataFrame, joined: NDArray[np.bool_], rows: Rows, others: Rows
) -> tuple[pl.DataFrame, NDArray[np.bool_]]:
    """Moves what range lines (2-3) say to their words. Empty nodes (4.1) are not text."""
    found = cells.select("id", "form")[others].with_columns(row=others)
    if (wrong := ~where(found, pl.col("id").str.contains(r"^\d{1,6}(-\d{1,6}|\.\S+)$"))).any():
        place = int(wrong.argmax())
        cause = _("“{id}” is not a word’s number.").format(id=(found["id"][place] or "")[:40])
        raise BadRow(others[place], cause)
    ends = pl.col("id").str.split("-").cast(pl.List(pl.Int64))
    ranges = (
        found.filter(pl.col("id").str.contains(r"^\d+-\d+$"))
        .with_columns(size=ends.list.last() - ends.list.first() + 1)
        .with_columns(first=pl.lit(pl.Series(rows)).search_sorted(pl.col("row")).cast(pl.Int64))
        .filter(pl.col("size") > 1, pl.col("first") + pl.col("size") <= len(rows))
    )
    if ranges.is_empty():
        return cells, joined
    first, size = ranges["first"].to_numpy(), ranges["size"].to_numpy()
    joined = joined.copy()
    joined[rows[first + size - 1]] = joined[ranges["row"].to_numpy()]
    forms = ranges.select(pl.concat_str("size", "form", separator=" ")).to_series()
    fused = pl.repeat(None, cells.height, dtype=pl.String, eager=True).scatter(rows[first], forms)
    return cells.with_columns(fused=fused), joined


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
        elif layout.columns_declared and declared_columns(comment) != layout.columns:
            raise BadRow(row, _("the columns change here. Split the file at this line."))
