"""The vertical format of Sketch Engine and CWB: a token on each line, between structure tags."""

import html
import re
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.corpus.formats import table
from induction.core.corpus.formats.columns import Columns, columns_by_content, table_layout
from induction.core.corpus.formats.entities import without_entities
from induction.core.corpus.formats.format import FileStart, Format
from induction.core.corpus.formats.table import ALONE, BLANK, FIRST
from induction.core.corpus.frames import Rows, distinct_rows, where
from induction.core.corpus.layout import CorpusLayout, TokenBatch

_DOCUMENTS = ["doc", "text", "div_id"]
_PARAGRAPHS = ["p", "paragraph", "head", "lg"]
_SENTENCE_START = re.compile(rb"(?im)^ *<s(entence)?(\s[^\t\n]*)?>\s*?$")
_SENTENCE_END = re.compile(rb"\s*</s(entence)?\s*>", re.IGNORECASE)
_PASSAGE_END = re.compile(rb"\s*($|</(s|p|paragraph|doc|text)\s*>)", re.IGNORECASE)
_BLANK_BETWEEN_TOKENS = re.compile(rb"\n(?<![>\n]\n)(?<![>\n]\r\n)[ \t\r]*+\n\s*+[^\t\n]++\t++\S")
_MAX_MEAN_SENTENCE_LINES = 200
"""Blank lines that are rarer than this part texts, not sentences."""
_EMAGYAR_COLUMNS = ("form", "wsafter", "anas", "lemma", "xpos", "upos", "feats")


def _layout(file: FileStart) -> CorpusLayout:
    layout = table_layout(file, "vertical", _columns)
    sentence_tags = bool(_SENTENCE_START.search(file.head))
    return replace(
        layout,
        further_columns=True,
        exact_spacing=layout.exact_spacing or b"<g/>" in file.head,
        sentence_tags=sentence_tags,
        blank_lines=not sentence_tags and _has_blank_lines(file.head[file.start :]),
    )


def _has_blank_lines(head: bytes) -> bool:
    blanks = len(_BLANK_BETWEEN_TOKENS.findall(head))
    return blanks > 0 and (blanks + 1) * _MAX_MEAN_SENTENCE_LINES > head.count(b"\n")


def _columns(file: FileStart) -> Columns:
    first = file.rows[0] if file.rows else []
    if len(first) >= 5 and re.fullmatch(r'"(\s|\\\w+)*"', first[1]):
        if len(first) >= 10 and first[7].isdecimal() and first[9].isdecimal():
            return (*_EMAGYAR_COLUMNS, "id", "deprel", "head")
        return _EMAGYAR_COLUMNS if len(first) >= 7 else _EMAGYAR_COLUMNS[:5]
    return columns_by_content(file) if first else ("form", "lemma", "xpos")


def _ends_sentence(before: bytes, line: bytes, layout: CorpusLayout) -> bool:
    return bool((_SENTENCE_END if layout.sentence_tags else _PASSAGE_END).match(line))


def _parse(text: bytes, layout: CorpusLayout) -> TokenBatch:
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

    cells, joined, rows, restarts = table.numbered_words(cells, rows)
    joined = joined.copy()
    before_glue = np.searchsorted(rows, rows_of("g")) - 1
    joined[rows[before_glue[before_glue >= 0]]] = True
    openings, closings = rows_of("s", "sentence"), rows_of("/s", "/sentence")
    is_unmarked = ~_between(openings, closings, cells.height)
    ends = rows_of(*(f"/{name}" for name in _DOCUMENTS + _PARAGRAPHS))
    others = np.concatenate([ends, np.flatnonzero(is_blank), blanks, restarts])
    breaks = [openings, closings, others[is_unmarked[others]]]
    if not layout.blank_lines and not len(restarts):
        unmarked = rows[is_unmarked[rows]]
        stops = _after_full_stops(cells.select("form")[unmarked], joined[unmarked])
        breaks.append(unmarked[stops])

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


def _after_full_stops(tokens: pl.DataFrame, joined: NDArray[np.bool_]) -> Rows:
    """Which of these tokens begin a sentence, where the file does not say."""
    form = pl.col("form")
    stops = where(tokens, form.str.contains(r"^[.!?…]+$"))
    closes = where(tokens, form.str.contains(r"^[”»«’)\]]$"))
    quotes = where(tokens, form.is_in(['"', "'", "&quot;"]))
    continues = where(tokens, form.str.contains(r"^[\p{Ll},;:.!?…]"))
    trails = stops[:-1] & (closes[1:] | (quotes[1:] & joined[:-1]))
    ends = stops.copy()
    ends[:-1] &= ~trails
    ends[1:] |= trails
    return np.flatnonzero(ends[:-1] & ~continues[1:]) + 1


def _document_name(tag: str) -> str | None:
    if mnsz1 := re.search(r"<div_id\s+(.*\S)\s*>", tag):
        return mnsz1[1]
    attributes = {
        name.lower(): double or single
        for name, double, single in re.findall(r"""(\w+)=(?:"([^"]*)"|'([^']*)')""", tag)
    }
    names = (attributes.get(name, "").strip() for name in ("id", "file", "name", "title", "url"))
    return " ".join(html.unescape(next(filter(None, names), "")).split()) or None


VERTICAL = Format(lambda file: bool(file.rows), _layout, _parse, _ends_sentence, b"\n</s>\n")
