"""What the formats with a token on each line have in common."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.i18n import gettext as _
from induction.core.corpus.frames import Rows, distinct_rows, rewritten, where
from induction.core.corpus.layout import BadRow, CorpusLayout, Dependencies

_OPTIONAL = ("id", "misc", "wsafter")
_PARSE = ("head", "deprel")

# Lines that hold no token. Comments and structure tags have only a first cell.
FIRST = pl.col("first")
ALONE = pl.all_horizontal(pl.exclude("first", "form", "id").is_null())
BLANK = ALONE & pl.col("form").is_null() & FIRST.is_null()


def read_cells(text: bytes, layout: CorpusLayout) -> pl.DataFrame:
    """A row for every line, with the columns that are used and "extra" for one too many."""
    wanted = ["form", "lemma", *layout.tag_columns, *_OPTIONAL, *(_PARSE if layout.parsed else ())]
    places = {role: layout.columns.index(role) for role in wanted if role in layout.columns}
    width = len(layout.columns)
    places |= {"first": 0, "extra": width}
    cells = pl.read_csv(
        text,
        has_header=False,
        separator="\t",
        quote_char=None,
        schema={str(place): pl.String for place in range(width + 1)},
        columns=sorted(set(places.values())),
        truncate_ragged_lines=True,
        missing_columns="insert",
        extra_columns="ignore",
    )
    return cells.select(pl.col(str(place)).alias(role) for role, place in places.items())


def without_blanks(cells: pl.DataFrame, rows: Rows) -> tuple[Rows, Rows]:
    """Splits the rows into those that hold a token and those that hold only spaces."""
    suspects = rows[where(cells, ALONE)[rows]]
    empty = pl.all_horizontal(pl.col("first", "form").fill_null("").str.strip_chars() == "")
    blanks = suspects[where(cells[suspects], empty)]
    return (np.setdiff1d(rows, blanks, assume_unique=True) if len(blanks) else rows), blanks


def check_width(text: bytes, cells: pl.DataFrame, rows: Rows, layout: CorpusLayout) -> None:
    """Raises `BadRow` for the first of the rows with too few or too many cells, or no form."""
    roles = set(cells.columns).intersection(layout.columns).difference(_PARSE)
    needed = 1 + max(map(layout.columns.index, roles))
    # A vertical file may have any number of further columns.
    too_long = pl.col("extra").is_not_null() & pl.lit(layout.format != "vertical")
    suspect = too_long | pl.col(layout.columns[needed - 1]).is_null() | pl.col("form").is_null()
    suspects = rows[where(cells, suspect)[rows]]
    if not len(suspects):
        return
    # An empty cell and a missing one are both null, so only counting tabs tells them apart.
    width = pl.read_lines(text).to_series().str.count_matches("\t", literal=True) + 1
    found = cells.with_columns(width=width)[suspects]
    if (wrong := where(found, too_long | (pl.col("width") < needed))).any():
        place = int(wrong.argmax())
        cause = _("expected {expected} columns separated by tabs, but found {found}.")
        raise BadRow(
            suspects[place], cause.format(expected=len(layout.columns), found=found["width"][place])
        )
    if (formless := where(found, pl.col("form").is_null())).any():
        raise BadRow(suspects[formless.argmax()], _("the word form is empty."))


def distinct_words(
    cells: pl.DataFrame, rows: Rows, layout: CorpusLayout
) -> tuple[pl.DataFrame, NDArray[np.uint32]]:
    """The distinct words (form, lemma, tag) of these rows, and each row's number among them."""
    fused = ["fused"] if "fused" in cells.columns else []
    words, ids = distinct_rows(cells.select("form", "lemma", *layout.tag_columns, *fused), rows)
    for column in ("form", "lemma"):
        words = rewritten(words, column, '"', _unquoted(pl.col(column)))
    tag = pl.concat_str(layout.tag_columns, separator=" ", ignore_nulls=True)
    trimmed = pl.col("form").str.strip_chars(" ").replace("", " ")
    return words.select(trimmed, "lemma", *fused, tag=tag), ids


def _unquoted(cell: pl.Expr) -> pl.Expr:
    """Undoes the quoting that a spreadsheet gives a cell with a quotation mark in it.

    The first such cell may come too late in a file for `spreadsheets` to see it.
    """
    inner = cell.str.slice(1).str.strip_suffix('"').str.replace_all('""', '"', literal=True)
    return pl.when(cell.str.contains('^".*"".*"$')).then(inner).otherwise(cell)


def dependencies(cells: pl.DataFrame, rows: Rows) -> Dependencies | None:
    """The heads and labels of these rows, if they were read. A faulty head counts as unknown."""
    if "head" not in cells.columns:
        return None
    own, head = (pl.col(role).cast(pl.Int32, strict=False) for role in ("id", "head"))
    offset = pl.when(head > 0).then(head - own).cast(pl.Int8, strict=False).fill_null(0)
    labels, label_ids = distinct_rows(cells.select("deprel"), rows)
    heads = cells.select(offset).to_series().to_numpy()[rows]
    return Dependencies(heads, label_ids, labels["deprel"].fill_null("_").to_list())


def joined(cells: pl.DataFrame) -> NDArray[np.bool_]:
    """For each row, whether one of its cells says that no space follows."""
    if "wsafter" in cells.columns:
        return where(cells, pl.col("wsafter").fill_null("").str.strip_chars('"') == "")
    if "misc" in cells.columns:
        return where(cells, pl.col("misc").str.contains(r"(?-u:\b)SpaceAfter=No"))
    return np.zeros(cells.height, bool)
