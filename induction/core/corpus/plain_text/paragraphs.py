"""Finds the paragraphs of a text file, whether each is one line or is wrapped over several."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from huwic_base.errors import BadFile
from induction.core.corpus.decoding import encoding_message
from induction.core.corpus.languages import orthography_of
from induction.core.corpus.opening import OpenedFile
from induction.core.corpus.plain_text.hyphens import SOFT_HYPHEN, rejoined, spellings_in
from induction.core.corpus.recognition import nul_byte_message

MAX_PASSAGE = 10_000
"""In characters. A parser's memory grows with the length of what it is given."""
_MAX_WIDTH = 160
_FULL = 0.75
"""The share of the width that a wrapped line fills, with the word that did not fit."""
_CUTS = (re.compile(r".*[.!?…][\"”’»)]* (?=[^\w ]*[^\W\da-zß-öø-ÿőű])"), re.compile(r".* "))
"""Where to cut a long paragraph: after its last sentence that fits, or else its last word."""


class Passage(NamedTuple):
    """A paragraph, or a stretch of a long one, with single spaces between its words."""

    text: str
    opens_paragraph: bool


def passages_of(file: OpenedFile, name: str, language: str) -> Iterator[Passage]:
    """Yields all of a file's text. Raises `BadFile` for bytes that are not text."""
    beginning = file.head.decode(errors="replace")
    width, spellings = wrapping_width(beginning.splitlines()), spellings_in(beginning)
    rules = orthography_of(language)
    text, opens, before = "", True, ""
    for line in _lines(file, name):
        if not before.endswith("\n"):
            text += line
        elif joined := rejoined(text, line, spellings, rules):
            text = joined
        elif width and _continues(before, line, width):
            text += line.lstrip()
        else:
            yield from _passage(text, opens)
            text, opens = line.lstrip(), True
        before = line
        while len(text) > MAX_PASSAGE:
            start = re.sub(r"\s", " ", text[:MAX_PASSAGE])
            end = next((found.end() for cut in _CUTS if (found := cut.match(start))), MAX_PASSAGE)
            yield from _passage(text[:end], opens)
            text, opens = text[end:], opens and text[:end].isspace()
    yield from _passage(text, opens)


def wrapping_width(lines: list[str]) -> int:
    """The width at which these lines were wrapped, or 0 if their ends are the author's.

    >>> wrapping_width(["A cold wind blew over", "the hills."])
    21
    >>> wrapping_width(["A cold wind blew.", "It rained."])
    0
    """
    pairs = [pair for pair in pairwise(map(str.rstrip, lines)) if all(pair)]
    lengths = sorted(len(line) for line, _next in pairs)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    broken = sum(
        _is_full(line, following, width) and following.lstrip()[0].islower()
        for line, following in pairs
    )
    return width if width <= _MAX_WIDTH and 4 * broken > len(pairs) else 0


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line.rstrip()) + len(following.split(maxsplit=1)[0]) >= _FULL * width


def _continues(line: str, following: str, width: int) -> bool:
    """In wrapped text, a paragraph ends at an empty line, a short line or an indent."""
    if line.isspace() or not following.strip():
        return False
    if following.lstrip()[0].islower():
        return True
    return _is_full(line, following, width) and _indent(following) <= _indent(line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _lines(file: OpenedFile, name: str) -> Iterator[str]:
    """The lines with their ends, and a long one in several pieces."""
    decoder, number = codecs.getincrementaldecoder("utf-8")(), 1
    try:
        for line in iter(partial(file.text.readline, MAX_PASSAGE), b""):
            if b"\0" in line:
                raise BadFile(name, nul_byte_message(), line=number)
            yield decoder.decode(line)
            number += line.endswith(b"\n")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise BadFile(name, encoding_message(error, "utf-8"), line=number) from None


def _passage(text: str, opens_paragraph: bool) -> Iterator[Passage]:
    """Pipelines know neither invisible marks nor loose accents, and make tokens of extra spaces."""
    if words := text.replace(SOFT_HYPHEN, "").replace("\ufeff", "").split():
        yield Passage(unicodedata.normalize("NFC", " ".join(words)), opens_paragraph)
