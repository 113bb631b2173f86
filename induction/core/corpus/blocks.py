"""Cuts files into blocks of whole sentences, and joins small files into one block."""

import codecs
import io
from bisect import bisect_right
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import IO, Protocol

import numpy as np
import polars as pl

from huwic_base.errors import BadFile, BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.corpus import recognition
from induction.core.corpus.formats import conll, slash, tei, vertical, xml_rows
from induction.core.corpus.layout import BadRow, Batch, Layout
from induction.core.corpus.options import Options
from induction.core.corpus.sources import (
    Opened,
    Opener,
    Source,
    as_utf8,
    chunks_of,
    is_utf8,
    not_in_encoding,
    stream_of,
)

MAX_SENTENCE_BYTES = 32 << 20
_TEI_SAMPLE_BYTES = 1 << 15
_SEPARATORS = {"vertical": b"\n</s>\n", "tei": b"\n/s>\n"}


@dataclass(frozen=True)
class Piece:
    """A file, or a stretch of whole sentences in an uncompressed one."""

    source: Source
    start: int = 0
    end: int | None = None


@dataclass(frozen=True)
class Segment:
    """Lines of one piece within a block."""

    piece: Piece
    row: int
    lines_before: int

    @property
    def opens_file(self) -> bool:
        return self.piece.start == 0 and self.lines_before == 0


@dataclass
class Block:
    layout: Layout
    options: Options
    segments: list[Segment] = field(default_factory=list)
    text: io.BytesIO = field(default_factory=io.BytesIO)
    rows: int = 0

    @property
    def size(self) -> int:
        return self.text.tell()

    def add(self, piece: Piece, lines_before: int, chunks: Iterable[bytes]) -> int:
        """Returns the number of lines added."""
        # Ends the previous file's last sentence, whether or not that file did.
        self.text.write(_SEPARATORS.get(self.layout.format, b"\n\n"))
        self.rows += 2
        self.segments.append(segment := Segment(piece, self.rows, lines_before))
        for chunk in chunks:
            self.text.write(chunk)
            self.rows += _line_ends(chunk)
        return self.rows - segment.row

    def segment_at(self, row: int) -> Segment:
        place = bisect_right(self.segments, row, key=lambda segment: segment.row)
        return self.segments[max(place - 1, 0)]

    def parse(self) -> Batch:
        """Raises `BadRow`, which `fault` puts in the user's terms."""
        text = self.text.getvalue()
        self.text.close()
        if (place := text.find(b"\0")) >= 0:
            raise BadRow(text.count(b"\n", 0, place), recognition.nul_byte())
        try:
            return _reader(self.layout).parse(text, self.layout)
        except pl.exceptions.ComputeError:
            try:
                text.decode()
            except UnicodeDecodeError as error:
                row = text.count(b"\n", 0, error.start)
                raise BadRow(row, not_in_encoding(error, "utf-8")) from None
            raise

    def fault(self, bad: BadRow) -> BadFile:
        segment = self.segment_at(bad.row)
        piece = segment.piece
        line = segment.lines_before + bad.row - segment.row + 1
        if self.layout.format == "tei":
            with Opener(self.options.encoding) as opener, opener.open(piece.source) as file:
                rows = islice(_open_piece(piece, file, self.options)[1], line - 1)
                line = 1 + sum(row.count(xml_rows.LINE_END) for row in rows)
        elif piece.start:
            with Opener("") as opener, opener.open(piece.source) as file:
                line += sum(map(_line_ends, chunks_of(file.text, piece.start)))
        return BadFile(piece.source.name, bad.cause, line=line)


def _line_ends(chunk: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == 10))  # five times bytes.count


class _Reader(Protocol):
    def parse(self, text: bytes, layout: Layout) -> Batch: ...

    def ends_sentence(self, line: bytes, layout: Layout) -> bool: ...


def _reader(layout: Layout) -> _Reader:
    readers: dict[str, _Reader] = {"slash": slash, "tei": tei, "vertical": vertical}
    return readers.get(layout.format, conll)


def rest_of_sentence(file: IO[bytes], layout: Layout, source: Source) -> bytes:
    """Reads on from anywhere in a file to where a block may end."""
    ends_sentence = _reader(layout).ends_sentence
    lines = [file.readline(MAX_SENTENCE_BYTES)]
    size = len(lines[0])
    while size < MAX_SENTENCE_BYTES:
        lines.append(line := file.readline(MAX_SENTENCE_BYTES))
        size += len(line)
        if not line or (line.endswith(b"\n") and ends_sentence(line, layout)):
            return b"".join(lines)
    cause = _("it runs on for {size} MB without the end of a sentence or paragraph.")
    raise BadFile(source.name, cause.format(size=MAX_SENTENCE_BYTES >> 20))


def read_blocks(
    pieces: Sequence[Piece], options: Options, block_bytes: int, progress: Progress
) -> Generator[Block, None, None]:
    """Advances `progress` by the bytes that the pieces take up in their files."""
    block = None
    with Opener(options.encoding) as opener:
        for piece in pieces:
            with opener.open(piece.source) as file:
                layout, text = _open_piece(piece, file, options)
                if layout and not layout.tagset and not piece.start:
                    message = _("The tags of {file} are of no known tagset.")
                    progress.log(message.format(file=piece.source.name))
                position, lines = piece.start, 0
                while layout and text.peek(1):
                    if block and (block.layout != layout or block.size >= block_bytes):
                        yield block
                        block = None
                    block = block or Block(layout, options)
                    chunks = _sentences(text, block_bytes - block.size, layout, piece.source)
                    lines += block.add(piece, lines, chunks)
                    progress.advance(file.stored.tell() - position)
                    position = file.stored.tell()
    if block:
        yield block


def _sentences(text: IO[bytes], size: int, layout: Layout, source: Source) -> Iterator[bytes]:
    yield from chunks_of(text, size)
    yield rest_of_sentence(text, layout, source)


def _open_piece(
    piece: Piece, file: Opened, options: Options
) -> tuple[Layout | None, io.BufferedReader]:
    name = piece.source.name
    head = file.text.read(recognition.HEAD_BYTES)
    chunks = chunks_of(file.text)
    if not options.encoding and not is_utf8(encoding := _xml_encoding(head, name)):
        chunks = as_utf8(chain([head], chunks), encoding, name)
        head = next(chunks)
    layout = recognition.recognise(head, name, options)
    if piece.end is None:
        chunks = chain([head], chunks)
    else:
        file.text.seek(piece.start)
        chunks = chunks_of(file.text, piece.end - piece.start)
    if not piece.start:
        chunks = chain([next(chunks, b"").removeprefix(codecs.BOM_UTF8)], chunks)
    if layout and layout.format == "tei":
        rows = stream_of(xml_rows.as_rows(chunks, name))
        head = rows.read(_TEI_SAMPLE_BYTES)
        tagset = layout.tagset or recognition.tagset_of(tei.tags_in(head.decode(errors="ignore")))
        layout, chunks = replace(layout, tagset=tagset), chain([head], chunks_of(rows))
    return layout, stream_of(chunks)


def _xml_encoding(head: bytes, name: str) -> str:
    try:
        return Options(encoding=xml_rows.declared_encoding(head)).encoding
    except BadInput as error:
        raise BadFile(name, str(error), line=1) from None
