"""The vertical format of Sketch Engine and CWB: a token on each line, between structure tags."""

import html
import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.corpus.formats import table
from induction.core.corpus.formats.entities import without_entities
from induction.core.corpus.formats.table import ALONE, BLANK, FIRST
from induction.core.corpus.frames import Rows, distinct_rows, where
from induction.core.corpus.layout import CorpusLayout, TokenBatch

_DOCUMENTS = ["doc", "text", "div_id"]
_PARAGRAPHS = ["p", "head", "lg"]
_SENTENCE_END = re.compile(rb"\s*</s\s*>", re.IGNORECASE)
_PASSAGE_END = re.compile(rb"\s*($|</(s|p|doc|text)\s*>)", re.IGNORECASE)


def ends_sentence(line: bytes, layout: CorpusLayout) -> bool:
    """Whether a block may end after this line: the end of a sentence or a larger unit."""
    return bool((_SENTENCE_END if layout.sentence_tags else _PASSAGE_END).match(line))


def parse(text: bytes, layout: CorpusLayout) -> TokenBatch:
    """The tokens of a block of text. Raises `BadRow` for a faulty line."""
    cells = table.read_cells(text, layout)
    # The token "<" has further cells; a tag has none.
    is_tag = where(cells, ALONE & FIRST.str.contains(r"^\s*<.+>\s*$"))
    is_blank = where(cells, BLANK)
    rows, blanks = table.without_blanks(cells, np.flatnonzero(~(is_tag | is_blank)))
    table.check_width(text, cells, rows, layout)

    tag_rows = np.flatnonzero(is_tag)
    tags, tag_ids = distinct_rows(cells.select("first").filter(is_tag), np.arange(len(tag_rows)))
    tags = tags.select(name=FIRST.str.extract(r"<(/?[\w.-]+)").str.to_lowercase())

    def rows_of(*names: str) -> Rows:
        return tag_rows[where(tags, pl.col("name").is_in(names))[tag_ids]]

    joined = table.joined(cells).copy()
    before_glue = np.searchsorted(rows, rows_of("g")) - 1
    joined[rows[before_glue[before_glue >= 0]]] = True
    openings, closings = rows_of("s"), rows_of("/s")
    breaks = [openings, closings]
    if layout.sentence_tags:
        rows = rows[_between(openings, closings, cells.height)[rows]]
    else:
        ends = rows_of(*(f"/{name}" for name in _DOCUMENTS + _PARAGRAPHS))
        breaks += [ends, np.flatnonzero(is_blank), blanks, _after_full_stops(cells, rows, joined)]

    words, word_ids = table.distinct_words(cells, rows, layout)
    documents = [
        (row, _document_name(cells["first"][row])) for row in rows_of(*_DOCUMENTS).tolist()
    ]
    return TokenBatch(
        without_entities(words),
        word_ids,
        rows,
        joined[rows],
        np.concatenate(breaks),
        rows_of(*_PARAGRAPHS),
        documents,
        table.dependencies(cells, rows),
    )


def _between(openings: Rows, closings: Rows, height: int) -> NDArray[np.bool_]:
    """For each row, whether the last of these marks so far is an opening."""
    marks = np.concatenate([[0], openings, closings, [height]])
    order = np.argsort(marks, kind="stable")
    opens = (order > 0) & (order <= len(openings))
    return np.repeat(opens[:-1], np.diff(marks[order]))


def _after_full_stops(cells: pl.DataFrame, rows: Rows, joined: NDArray[np.bool_]) -> Rows:
    """Where sentences begin in a file that does not mark them."""
    form = pl.col("form")
    stops = where(cells, form.str.contains(r"^[.!?…]+$"))[rows]
    closes = where(cells, form.str.contains(r"^[”»«’)\]]$"))[rows]
    quotes = where(cells, form.is_in(['"', "'", "&quot;"]))[rows]
    continues = where(cells, form.str.contains(r"^[\p{Ll},;:.!?…]"))[rows]
    trails = stops[:-1] & (closes[1:] | (quotes[1:] & joined[rows[:-1]]))
    ends = stops.copy()
    ends[:-1] &= ~trails
    ends[1:] |= trails
    return rows[1:][ends[:-1] & ~continues[1:]]


def _document_name(tag: str) -> str | None:
    if mnsz1 := re.search(r"<div_id\s+(.*\S)\s*>", tag):
        return mnsz1[1]
    attributes = {
        name.lower(): double or single
        for name, double, single in re.findall(r"""(\w+)=(?:"([^"]*)"|'([^']*)')""", tag)
    }
    names = (attributes.get(name, "").strip() for name in ("id", "file", "name", "title", "url"))
    return " ".join(html.unescape(next(filter(None, names), "")).split()) or None
