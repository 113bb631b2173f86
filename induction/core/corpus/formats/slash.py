"""MNSZ2's export: a sentence on each line, as form/lemma/TAG with spaces between."""

import re
from itertools import islice

import numpy as np
import polars as pl

from huwic_base.i18n import gettext as _
from induction.core.corpus.formats.entities import without_entities
from induction.core.corpus.formats.format import FileStart, Format
from induction.core.corpus.frames import distinct_rows, where
from induction.core.corpus.layout import BadRow, CorpusLayout, TokenBatch
from induction.core.corpus.tagsets.recognition import recognise_tagset

# An emMorph tag has slashes of its own, inside its brackets.
_TOKEN = r"^(?P<word>.+?/.*?)/(?P<tag>(?:\[[^\[\]]*\])+|[^/]*)$"


def _tag_of(token: str) -> str | None:
    """The tag of a form/lemma/TAG token, or None if it is not one."""
    found = len(token) < 500 and re.match(_TOKEN, token)
    return found["tag"] if found else None


def fits(lines: list[str]) -> bool:
    """Whether most of the first tokens are of the format."""
    tokens = [token for line in lines[:5] for token in line.split()[:20]]
    return 2 * sum(_tag_of(token) is not None for token in tokens) > len(tokens)


def _layout(file: FileStart) -> CorpusLayout:
    tokens = islice((token for line in file.lines for token in line.split()), file.size)
    tagset = file.options.tagset or recognise_tagset(filter(None, map(_tag_of, tokens)))
    return CorpusLayout("slash", tagset or "")


def _parse(text: bytes, layout: CorpusLayout) -> TokenBatch:
    lines = pl.read_lines(text.replace(b"\t", b" ")).to_series().str.split(" ")
    items = lines.explode(empty_as_null=True).to_frame("item")
    item_rows = np.repeat(np.arange(len(lines)), np.maximum(lines.list.len().to_numpy(), 1))
    kept = np.flatnonzero(where(items, pl.col("item") != ""))
    distinct, word_ids = distinct_rows(items, kept)
    rows = item_rows[kept]

    words = _split(distinct)
    if (wrong := where(words, pl.col("form").is_null())).any():
        word = int(wrong.argmax())
        cause = _("“{token}” is not of the form form/lemma/TAG.")
        raise BadRow(rows[(word_ids == word).argmax()], cause.format(token=distinct[word, 0][:60]))
    joined = np.zeros(len(rows), bool)
    return TokenBatch(without_entities(words), word_ids, rows, joined, np.arange(len(lines)))


def _split(items: pl.DataFrame) -> pl.DataFrame:
    """Each token's form, lemma and tag. Only those with extra slashes need the slow pattern."""
    cells = items["item"].str.splitn("/", 3).struct.rename_fields(["form", "lemma", "tag"])
    words = cells.struct.unnest()
    usual = (pl.col("form") != "") & pl.col("tag").str.contains(r"^([^/]*|(\[[^\[\]]*\])+)$")
    others = np.flatnonzero(~where(words, usual))
    if not len(others):
        return words
    parts = items["item"].gather(others).str.extract_groups(_TOKEN).struct.unnest()
    # Form and lemma have as many slashes as each other: 2001/23/EK/2001/23/EK, or ///.
    pieces = pl.col("word").str.split("/")
    half = (pieces.list.len() // 2).clip(lower_bound=1 + pl.col("word").str.starts_with("/"))
    mended = parts.select(
        form=pieces.list.head(half).list.join("/"),
        lemma=pieces.list.slice(half).list.join("/"),
        tag="tag",
    )
    return pl.DataFrame(column.scatter(others, mended[column.name]) for column in words)


SLASH = Format(lambda file: fits(file.lines), _layout, _parse, lambda _before, _line, _layout: True)
