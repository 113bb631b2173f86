"""Cuts files into blocks of whole sentences, and joins small files into one block."""

import codecs
from bisect import bisect_right
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import IO, Protocol

import polars as pl

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.corpus import recognition
from induction.core.corpus.formats import conll, slash, tei, vertical
from induction.core.corpus.layout import BadRow, Batch, Layout
from induction.core.corpus.options import Options
from induction.core.corpus.sources import Opened, Opener, Source, not_in_encoding, stream_of

MAX_SENTENCE_BYTES = 32 << 20
_READ_BYTES = 1 << 20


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
    segments: list[Segment] = field(default_factory=list)
    chunks: list[bytes] = field(default_factory=list)
    size: int = 0
    rows: int = 0

    def add(self, piece: Piece, lines_before: int, chunks: list[bytes]) -> int:
        """Returns the number of lines added."""
        # Ends the previous file's last sentence, whether or not that file did.
        separator = b"\n</s>\n" if self.layout.format == "vertical" else b"\n\n"
        self.rows += 2
        self.segments.append(Segment(piece, self.rows, lines_before))
        self.chunks += [separator, *chunks]
        self.size += sum(map(len, chunks))
        lines = sum(chunk.count(b"\n") for chunk in chunks)
        self.rows += lines
        return lines

    def segment_at(self, row: int) -> Segment:
        place = bisect_right(self.segments, row, key=lambda segment: segment.row)
        return self.segments[max(place - 1, 0)]

    def parse(self) -> Batch:
        """Raises `BadRow`, which `fault` puts in the user's terms."""
        text = b"".join(self.chunks)
        self.chunks = [text]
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
            line = int(b"".join(self.chunks).split(b"\n")[bad.row].partition(b"\t")[0])
        elif piece.start:
            with Opener("") as opener, opener.open(piece.source) as file:
                line += sum(chunk.count(b"\n") for chunk in _chunks(file.text, piece.start))
        return BadFile(piece.source.name, bad.cause, line=line)


class _Reader(Protocol):
    def parse(self, text: bytes, layout: Layout) -> Batch: ...

    def ends_sentence(self, line: bytes, layout: Layout) -> bool: ...


def _reader(layout: Layout) -> _Reader:
    readers: dict[str, _Reader] = {"slash": slash, "vertical": vertical}
    return readers.get(layout.format, conll)


def _chunks(file: IO[bytes], size: int) -> Iterator[bytes]:
    while size > 0 and (chunk := file.read(min(size, _READ_BYTES))):
        size -= len(chunk)
        yield chunk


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
                layout, text = _open_piece(piece, file, options, progress)
                position, lines = piece.start, 0
                while layout:
                    if block and (block.layout != layout or block.size >= block_bytes):
                        yield block
                        block = None
                    block = block or Block(layout)
                    chunks = []
                    for chunk in _chunks(text, block_bytes - block.size):
                        chunks.append(chunk)
                        progress.advance(0)
                    if not chunks:
                        break
                    chunks.append(rest_of_sentence(text, layout, piece.source))
                    lines += block.add(piece, lines, chunks)
                    progress.advance(file.stored.tell() - position)
                    position = file.stored.tell()
    if block and block.segments:
        yield block


def _open_piece(
    piece: Piece, file: Opened, options: Options, progress: Progress
) -> tuple[Layout | None, IO[bytes]]:
    name = piece.source.name
    head = file.text.read(recognition.HEAD_BYTES)
    layout = recognition.recognise(head, name, options)
    if layout is None:
        return None, file.text
    chunks: Iterator[bytes]
    if piece.end is None:
        rest = iter(partial(file.text.read, _READ_BYTES), b"")
        chunks = chain([head.removeprefix(codecs.BOM_UTF8)], rest)
    else:
        start = piece.start or len(head) - len(head.removeprefix(codecs.BOM_UTF8))
        file.text.seek(start)
        chunks = _chunks(file.text, piece.end - start)
    text = stream_of(chunks)
    if layout.format == "tei":
        text = stream_of(tei.as_table(chunks, name, transcoded=bool(options.encoding)))
        head = text.read(recognition.HEAD_BYTES)
        layout = recognition.with_tagset(layout, head.decode(errors="ignore").split("\n"))
        text = stream_of(chain([head], iter(partial(text.read, _READ_BYTES), b"")))
    if not layout.tagset:
        if not piece.start:
            progress.log(_("The tags of {file} are of no known tagset.").format(file=name))
        layout = replace(layout, tagset="unknown")
    return layout, text
