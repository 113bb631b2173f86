"""TEI with <w>, <pc> and <c>, read from the rows that `xml_rows` makes of it."""

import re
from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from huwic_base.progress import Progress
from induction.core.corpus.formats import xml_rows
from induction.core.corpus.formats.entities import without_entities
from induction.core.corpus.formats.format import FileStart, Format
from induction.core.corpus.frames import Rows, distinct_rows, where
from induction.core.corpus.layout import CorpusLayout, TokenBatch
from induction.core.corpus.opening import OpenedFile
from induction.core.corpus.streams import chunks_of
from induction.core.corpus.tagsets.recognition import tagset_of

_PARAGRAPHS = ("p", "head", "lg", "ab", "item", "u")
_TOKENS = ("w", "pc", "c")
_SAMPLE_BYTES = 1 << 15
_TEI = re.compile(rb"<(\w+:)?(TEI|teiCorpus)[\s>.]|</w>")
_TAG = r"""^(?:[^>"']|"[^"]*"|'[^']*')*>"""
_PASSAGE_END = re.compile(rf"/(\w+:)?(s|{'|'.join(_PARAGRAPHS)})\s*>".encode())
_ROW = pl.col("row")


def _fits(file: FileStart) -> bool:
    return file.lines[0].lstrip().startswith("<") and bool(_TEI.search(file.head))


def _as_rows(
    layout: CorpusLayout, file: OpenedFile, name: str, progress: Progress
) -> tuple[CorpusLayout, OpenedFile]:
    """The tagset is told only now, as the header may fill the whole beginning of the file."""
    file = file.rewritten(xml_rows.as_rows(chunks_of(file.text), name, progress))
    tags = _tags_in(file.head[:_SAMPLE_BYTES].decode(errors="ignore"))
    return replace(layout, tagset=layout.tagset or tagset_of(tags)), file


def _ends_sentence(before: bytes, line: bytes, layout: CorpusLayout) -> bool:
    return bool(_PASSAGE_END.match(line))


def _tags_in(head: str) -> dict[str, set[str]]:
    """The tags in some rows, under the names of the CoNLL-U columns that they belong in."""
    pos, msd, ana = (
        set(re.findall(rf"""{name}\s*=\s*["']#?(?:UPosTag=)?([^"']*)""", head)) - {"_"}
        for name in ("pos", "msd", "ana")
    )
    features = {tag for tag in msd if "=" in tag}
    upos = msd if "UPosTag=" in head else pos or msd
    return {"upos": upos, "feats": features, "xpos": (msd - features) or ana or pos}


def _parse(text: bytes, layout: CorpusLayout) -> TokenBatch:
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

    rows, ends = _outermost(rows_of(*_TOKENS, end=False), rows_of(*_TOKENS, end=True))
    sentences = rows_of("s", end=False)
    segments = _around_sentences(rows_of("seg", end=False), sentences, rows)
    paragraphs = np.concatenate([rows_of(*_PARAGRAPHS, end=False), segments])
    breaks = np.concatenate([sentences, paragraphs, rows_of("s", "TEI", *_PARAGRAPHS, end=True)])

    words, word_ids = _words(distinct, ids, rows, ends, layout)
    has_text = where(distinct, pl.col("text").str.contains(r"\S"))[ids]
    if len(untagged := _among_tokens(np.flatnonzero(has_text), rows, ends, np.sort(breaks))):
        places = np.searchsorted(rows, untagged)
        rows = np.insert(rows, places, untagged)
        word_ids = np.insert(word_ids, places, words.height + np.arange(len(untagged)))
        form = _spaced(pl.col("text"))
        tag = pl.when(~form.str.contains(r"\w")).then(pl.lit("PUNCT"))
        words = pl.concat(
            [words, distinct[ids[untagged]].select(form=form, tag=tag)], how="diagonal"
        )
    has_form = where(words, pl.col("form") != "")[word_ids]
    rows, word_ids = rows[has_form], word_ids[has_form]
    joined = where(words, pl.col("join").is_in(["right", "both"]))[word_ids]
    joined[:-1] |= where(words, pl.col("join").is_in(["left", "both"]))[word_ids[1:]]

    documents = rows_of("TEI", end=False)
    names = lines[documents].select(_spaced(_attribute("xml:id"))).to_series()
    return TokenBatch(
        without_entities(words.drop("join")),
        word_ids,
        rows,
        joined,
        breaks,
        paragraphs,
        list(zip(documents.tolist(), names, strict=True)),
    )


def _outermost(starts: Rows, ends: Rows) -> tuple[Rows, Rows]:
    """The start and end tags of the words that are not within another."""
    is_outer_start = np.searchsorted(ends, starts) == np.arange(len(starts))
    is_outer_end = np.searchsorted(starts, ends) == np.arange(1, len(ends) + 1)
    return starts[is_outer_start], ends[is_outer_end]


def _around_sentences(segments: Rows, sentences: Rows, tokens: Rows) -> Rows:
    """The <seg>s that hold sentences, as ParlaMint's paragraphs do, and not part of one."""
    next_sentence, next_token = (
        np.append(rows, np.iinfo(np.intp).max)[np.searchsorted(rows, segments)]
        for rows in (sentences, tokens)
    )
    return segments[np.flatnonzero(next_sentence < next_token)]


def _among_tokens(texts: Rows, starts: Rows, ends: Rows, breaks: Rows) -> Rows:
    """The rows of text that lie in no token, but in a sentence that has some."""
    opened, closed = (np.searchsorted(rows, texts, "right") for rows in (starts, ends))
    outside = texts[np.flatnonzero(opened == closed)]
    own, tagged = (np.searchsorted(breaks, rows, "right") for rows in (outside, starts))
    return outside[np.flatnonzero(np.isin(own, tagged))]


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
    punctuation = pl.when(pl.col("name") != "w").then(pl.lit("PUNCT"))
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


TEI = Format(
    _fits,
    lambda file: CorpusLayout("tei", file.options.tagset),
    _parse,
    _ends_sentence,
    separator=b"\n/s>\n",
    as_rows=_as_rows,
    line_end=xml_rows.LINE_END,
)
