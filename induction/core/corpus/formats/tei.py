"""TEI with <w> and <pc>, read from the rows that `xml_rows` makes of it."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from induction.core.corpus.formats.entities import without_entities
from induction.core.corpus.frames import Rows, distinct_rows, where
from induction.core.corpus.layout import CorpusLayout, TokenBatch

_PARAGRAPHS = ("p", "head", "lg", "ab", "item")
_TAG = r"""^(?:[^>"']|"[^"]*"|'[^']*')*>"""
_PASSAGE_END = re.compile(rf"/(\w+:)?(s|{'|'.join(_PARAGRAPHS)})\s*>".encode())
_ROW = pl.col("row")


def ends_sentence(line: bytes, layout: CorpusLayout) -> bool:
    """Whether a block may end after this row: here, the end tag of a sentence or paragraph."""
    return bool(_PASSAGE_END.match(line))


def tags_in(head: str) -> dict[str, set[str]]:
    """The tags in some rows, under the names of the CoNLL-U columns that they belong in."""
    pos, msd, ana = (
        set(re.findall(rf"""{name}\s*=\s*["']#?(?:UPosTag=)?([^"']*)""", head)) - {"_"}
        for name in ("pos", "msd", "ana")
    )
    features = {tag for tag in msd if "=" in tag}
    return {"upos": pos or msd, "feats": features, "xpos": (msd - features) or ana or pos}


def parse(text: bytes, layout: CorpusLayout) -> TokenBatch:
    """The tokens of a block of rows."""
    lines = pl.read_lines(text, name="row")
    # Without their ids, most rows are repeats.
    anonymous = lines.select(_ROW.str.replace(r' xml:id="[^"]*"', ""))
    distinct, ids = distinct_rows(anonymous, np.arange(lines.height))
    distinct = distinct.with_columns(
        end=_ROW.str.starts_with("/"),
        name=_ROW.str.extract(r"^/?(?:[\w.-]+:)?([\w.-]+)"),
        text=_ROW.str.replace(_TAG, ""),
        empty=_ROW.str.contains(f"{_TAG[:-1]}/>"),
    )

    def rows_of(*names: str, end: bool) -> Rows:
        is_wanted = pl.col("name").is_in(names) & (pl.col("end") == end) & ~pl.col("empty")
        return np.flatnonzero(where(distinct, is_wanted)[ids])

    rows, ends = _outermost(rows_of("w", "pc", end=False), rows_of("w", "pc", end=True))
    words, word_ids = _words(distinct, ids, rows, ends, layout)
    has_form = where(words, pl.col("form") != "")[word_ids]
    rows, word_ids = rows[has_form], word_ids[has_form]
    joined = where(words, pl.col("join").is_in(["right", "both"]))[word_ids]
    joined[:-1] |= where(words, pl.col("join").is_in(["left", "both"]))[word_ids[1:]]

    breaks = np.concatenate([rows_of("s", end=False), rows_of("s", *_PARAGRAPHS, end=True)])
    documents = rows_of("TEI", end=False)
    names = lines[documents].select(_spaced(_attribute("xml:id"))).to_series()
    return TokenBatch(
        without_entities(words.drop("join")),
        word_ids,
        rows,
        joined,
        breaks,
        rows_of(*_PARAGRAPHS, end=False),
        list(zip(documents.tolist(), names, strict=True)),
    )


def _outermost(starts: Rows, ends: Rows) -> tuple[Rows, Rows]:
    """The start and end tags of the words that are not within another."""
    is_outer_start = np.searchsorted(ends, starts) == np.arange(len(starts))
    is_outer_end = np.searchsorted(starts, ends) == np.arange(1, len(ends) + 1)
    return starts[is_outer_start], ends[is_outer_end]


def _attribute(name: str) -> pl.Expr:
    quoted = _ROW.str.extract(rf"""\s{name}\s*=\s*("[^"]*"|'[^']*')""")
    return quoted.str.slice(1).str.head(-1)


def _spaced(text: pl.Expr) -> pl.Expr:
    return text.str.strip_chars().str.replace_all(r"\s{2,}|\v", " ")


def _words(
    distinct: pl.DataFrame, ids: NDArray[np.uint32], rows: Rows, ends: Rows, layout: CorpusLayout
) -> tuple[pl.DataFrame, NDArray[np.uint32]]:
    word_ids = ids[rows]
    # A word with markup inside it is spread over several rows, and gets a new one.
    spread = np.flatnonzero(ends - rows > 1)
    if len(spread):
        texts = distinct.select("row", "text").rows()
        spans = (ids[rows[token] : ends[token]].tolist() for token in spread)
        forms = [_inner_text([texts[place] for place in span]) for span in spans]
        whole = distinct[word_ids[spread]].with_columns(text=pl.Series(forms))
        word_ids[spread] = distinct.height + np.arange(len(spread))
        distinct = pl.concat([distinct, whole])

    pos, msd = pl.col("pos"), pl.col("msd")
    has_features = msd.str.contains("=", literal=True)
    if layout.tagset == "ud":
        features = pl.when(has_features).then(msd)
        tag = pl.concat_str(pos, features, separator=" ", ignore_nulls=True)
        tag = pl.when(msd.str.starts_with("UPosTag=")).then(msd.str.slice(8)).otherwise(tag)
    else:
        plain_msd = pl.when(~has_features & (msd != "_")).then(msd)
        tag = pl.coalesce(plain_msd, _attribute("ana").str.strip_prefix("#"), pos)
    punctuation = pl.when(pl.col("name") == "pc").then(pl.lit("PUNCT"))
    words = distinct.with_columns(
        pos=_attribute("pos").fill_null(punctuation), msd=_attribute("msd")
    ).select(
        form=_spaced(pl.col("text")),
        lemma=_spaced(_attribute("lemma")),
        tag=tag,
        join=_attribute("join"),
    )
    is_used = np.bincount(word_ids, minlength=words.height) > 0
    return words.filter(is_used), (np.cumsum(is_used, dtype=np.uint32) - np.uint32(1))[word_ids]


def _inner_text(rows: list[tuple[str, str]]) -> str:
    form = ""
    for row, text in rows:
        continues_word = re.match(r"""(\w+:)?[lp]b\s[^>]*break\s*=\s*["']no""", row)
        form = form.rstrip() + text.lstrip() if continues_word else form + text
    return form
