"""The word2vec formats: binary, and text, which fastText's .vec and GloVe's files are too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, filterfalse
from typing import IO, NamedTuple

import numpy as np

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from induction.core.vectors.store import Matrix

CHUNK_BYTES = 1 << 18
"""Larger chunks take twice as long, as the allocator maps fresh memory for each."""
MAX_LINE_BYTES = 1 << 20
MAX_WORD_BYTES = 1 << 16

_HEADER = re.compile(rb'\s*"?(\d{1,15})[ \t]+(\d{1,15})"?[ \t\r]*(?:\n|$)')
_NOT_IN_TEXT = re.compile(rb"[\x00-\x08]")
_NUMBER = re.compile(rb"[-+]?(?:\d++[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_FRACTION = re.compile(rb"[-+]?\d*[.,]\d+(?:[eE][-+]?\d+)?")


class RawBatch(NamedTuple):
    """Entries whose words are still bytes."""

    words: list[bytes]
    matrix: Matrix


@dataclass(frozen=True)
class Word2vecLayout:
    """What the first bytes of a file say about the rest."""

    binary: bool
    dimensions: int
    words: int | None
    """As the header declares it. GloVe's files have no header."""
    start: int
    """The byte at which the entries begin."""

    @classmethod
    def of(cls, head: bytes, name: str) -> "Word2vecLayout":
        """The layout of a file with these first bytes. Raises `BadFile` for another format."""
        if header := _HEADER.match(head):
            body = head[header.end() :][:4096]
            ends_like_text = body.lstrip().partition(b"\n")[0][-1:].isascii()
            binary = bool(_NOT_IN_TEXT.search(body)) or not ends_like_text
            return cls(binary, int(header[2]), int(header[1]), header.end())
        first_row = head.lstrip().partition(b"\n")[0].split()
        if len(first_row) > 2 and all(map(_NUMBER.fullmatch, first_row[1:])):
            return cls(False, len(first_row) - 1, None, 0)
        cause = _(
            "This is not a word2vec or fastText .vec file. It should begin with the numbers of "
            "words and dimensions, such as “19953 300”, or with a word and its numbers, "
            "separated by spaces."
        )
        raise BadFile(name, cause, line=1)


def read_entries(file: IO[bytes], layout: Word2vecLayout, name: str) -> Iterator[RawBatch]:
    """Yields a file's words and vectors in batches. `name` is the file's, for messages."""
    first_line = file.read(layout.start).count(b"\n") + 1
    chunks = iter(lambda: file.read(CHUNK_BYTES), b"")
    if layout.binary:
        return _binary_entries(chunks, layout.dimensions, name)
    return _text_entries(chunks, layout.dimensions, name, first_line)


def _binary_entries(chunks: Iterator[bytes], dimensions: int, name: str) -> Iterator[RawBatch]:
    # The second branch takes the unfinished entry at a chunk's end, so no byte is passed over.
    entry = re.compile(rb"\n*+([^ ]*+) (.{%d})|(.+)" % (4 * dimensions), re.DOTALL)
    unfinished, done = b"", 0
    for chunk in chunks:
        parts = entry.split(unfinished + chunk)
        words, vectors, unfinished = parts[1::4], parts[2::4], b""
        if words and words[-1] is None:
            unfinished = parts[-2]
            del words[-1], vectors[-1]
        done += len(words)
        if b"\n" in b"".join(words) or len(unfinished) > MAX_WORD_BYTES + 4 * dimensions:
            cause = _(
                "The entries up to number {entry:,} do not have the {dimensions} dimensions that "
                "the header declares. The file is damaged, or one of its words has a space in it."
            )
            raise BadFile(name, cause.format(entry=done + 1, dimensions=dimensions))
        yield RawBatch(words, np.frombuffer(b"".join(vectors), "<f4").reshape(-1, dimensions))
    if unfinished.strip():
        cause = _("It ends inside entry {entry:,}. The file may be cut short; copy it again.")
        raise BadFile(name, cause.format(entry=done + 1))


def _text_entries(
    chunks: Iterator[bytes], dimensions: int, name: str, line: int
) -> Iterator[RawBatch]:
    unfinished = b""
    for chunk in chain(chunks, [b"\n"]):
        *lines, unfinished = (unfinished + chunk).replace(b"\t", b" ").split(b"\n")
        rows = [(at, row) for at, raw in zip(count(line), lines) if (row := raw.strip())]
        line += len(lines)
        if len(unfinished) > MAX_LINE_BYTES:
            raise BadFile(name, _("The line is too long to be a word and its numbers."), line=line)
        if rows:
            yield _parse_rows(rows, dimensions, name)


def _parse_rows(rows: list[tuple[int, bytes]], dimensions: int, name: str) -> RawBatch:
    words, numbers = zip(*(_split_row(row, dimensions, name, at) for at, row in rows), strict=True)
    try:
        with_points = [text.replace(b",", b".") for text in numbers]
        matrix = np.loadtxt(with_points, dtype=np.float32, comments=None, ndmin=2)
    except ValueError:
        # The whole batch is parsed at once, so the place has to be looked for.
        for (at, _row), text in zip(rows, numbers, strict=True):
            if bad := next(filterfalse(_NUMBER.fullmatch, text.split()), None):
                cause = _("“{text}” is not a number. Numbers are written like -0.25.")
                shown = bad[:40].decode(errors="replace")
                raise BadFile(name, cause.format(text=shown), line=at) from None
        raise BadFile(name, _("The numbers cannot be read."), line=rows[0][0]) from None
    return RawBatch(list(words), matrix)


def _split_row(row: bytes, dimensions: int, name: str, line: int) -> tuple[bytes, bytes]:
    """The word, which may have spaces in it, and the text of its numbers."""
    if row.count(b" ") == dimensions and b"  " not in row:
        word, _space, numbers = row.partition(b" ")
        return word, numbers
    fields = row.split()
    word_fields = fields[:-dimensions]
    if not word_fields or any(map(_FRACTION.fullmatch, word_fields[1:])):
        cause = _("{found} numbers, expected {expected}. The file may be cut short or damaged.")
        raise BadFile(name, cause.format(found=len(fields) - 1, expected=dimensions), line=line)
    return b" ".join(word_fields), b" ".join(fields[-dimensions:])
