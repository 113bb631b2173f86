"""What the formats with a token on each line have in common."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.i18n import gettext as _
from induction.core.corpus.formats.columns import LEMPOS_SUFFIX
from induction.core.corpus.frames import Rows, distinct_rows, rewritten, where
from induction.core.corpus.layout import BadRow, CorpusLayout, Dependencies
from induction.core.corpus.tagsets.analysis import UNKNOWN
from induction.core.corpus.tagsets.msd import msd_code
from induction.core.corpus.tagsets.registry import analyse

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
    """Raises `BadRow` for the first of the rows with too few or shifted cells, or no form."""
    roles = set(cells.columns).intersection(layout.columns).difference(_PARSE, ["id"])
    needed = 1 + max(map(layout.columns.index, roles))
    too_long = pl.col("extra").is_not_null() & pl.lit(not layout.further_columns)
    suspect = too_long | pl.col(layout.columns[needed - 1]).is_null() | pl.col("form").is_null()
    suspects = rows[where(cells, suspect)[rows]]
    if not len(suspects):
        return
    # An empty cell and a missing one are both null, so only counting tabs tells them apart.
    width = pl.read_lines(text).to_series().str.count_matches("\t", literal=True) + 1
    found = cells.with_columns(width=width)[suspects]
    is_shifted = too_long & ~_in_place(found, layout)
    if (wrong := where(found, is_shifted | (pl.col("width") < needed))).any():
        place = int(wrong.argmax())
        cause = _("expected {expected} columns separated by tabs, but found {found}.")
        raise BadRow(
            suspects[place], cause.format(expected=len(layout.columns), found=found["width"][place])
        )
    if (formless := where(found, pl.col("form").is_null())).any():
        raise BadRow(suspects[formless.argmax()], _("the word form is empty."))


def _in_place(cells: pl.DataFrame, layout: CorpusLayout) -> pl.Expr:
    """Whether a row's extra cells only trail it: it has its tag, and no room for a second word."""
    tag = layout.tag_columns[0]
    tags = cells[tag].drop_nulls().unique()
    known = [each for each in tags if analyse(layout.tagset, each.strip()).pos != UNKNOWN]
    is_whole = pl.all_horizontal(pl.col(layout.tag_columns).is_not_null())
    return is_whole & pl.col(tag).is_in(known) & (pl.col("width") < 2 * len(layout.columns) - 1)


def numbered_words(
    cells: pl.DataFrame, rows: Rows
) -> tuple[pl.DataFrame, NDArray[np.bool_], Rows, Rows]:
    """The cells, where no space follows, the words' rows, and where numbering starts again.

    Ranges (2-3) and empty nodes (4.1, 9.POSS) are not words. A row with any other id is one.
    """
    joins = _joined(cells)
    if "id" not in cells.columns:
        return cells, joins, rows, rows[:0]
    ids = cells["id"].cast(pl.UInt32, strict=False)
    starts = (ids == 0) | ((ids == 1) & ids.shift().ne_missing(0))
    others = rows[ids.is_null().to_numpy()[rows]]
    # Where no id is a plain number, 4.1 is the first word of the fourth sentence.
    if 0 < len(others) < len(rows):
        is_no_word = pl.col("id").str.contains(r"^[0-9]{1,6}(-[0-9]{1,6}|\.\S+)$")
        others = others[where(cells.select("id")[others], is_no_word)]
        rows = np.delete(rows, np.searchsorted(rows, others))
        cells, joins = _with_fused_forms(cells, joins, rows, others)
    return cells, joins, rows, np.flatnonzero(starts.fill_null(False).to_numpy())


def _with_fused_forms(
    cells: pl.DataFrame, joined: NDArray[np.bool_], rows: Rows, others: Rows
) -> tuple[pl.DataFrame, NDArray[np.bool_]]:
    """Moves what range lines (2-3) say to their words."""
    found = cells.select("id", "form")[others].with_columns(row=others)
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


def distinct_words(
    cells: pl.DataFrame, rows: Rows, layout: CorpusLayout
) -> tuple[pl.DataFrame, NDArray[np.uint32]]:
    """The distinct words (form, lemma, tag) of these rows, and each row's number among them."""
    fused = ["fused"] if "fused" in cells.columns else []
    words, ids = distinct_rows(cells.select("form", "lemma", *layout.tag_columns, *fused), rows)
    for column in ("form", "lemma"):
        words = rewritten(words, column, '"', _unquoted(pl.col(column)))
    if layout.lempos:
        words = words.with_columns(pl.col("lemma").str.strip_chars().str.replace(LEMPOS_SUFFIX, ""))
    tag = pl.concat_str(layout.tag_columns, separator=" ", ignore_nulls=True)
    if layout.msd_features:
        spelt_out = words.select(tag).to_series().drop_nulls().unique()
        tag = tag.replace(spelt_out, pl.Series(map(msd_code, spelt_out), dtype=pl.String))
    return words.select(pl.col("form").str.strip_chars(" "), "lemma", *fused, tag=tag), ids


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


def _joined(cells: pl.DataFrame) -> NDArray[np.bool_]:
    """For each row, whether one of its cells says that no space follows."""
    if "wsafter" in cells.columns:
        return where(cells, pl.col("wsafter").fill_null("").str.strip_chars('"') == "")
    if "misc" in cells.columns:
        return where(cells, pl.col("misc").str.contains(r"(?-u:\b)SpaceAfter=No"))
    return np.zeros(cells.height, bool)
