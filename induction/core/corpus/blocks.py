"""Cuts files into blocks of whole sentences, and joins small files into one block."""

import io
import re
from bisect import bisect_right
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np
import polars as pl

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus import recognition
from induction.core.corpus.decoding import encoding_message
from induction.core.corpus.formats.registry import READERS
from induction.core.corpus.layout import BadRow, CorpusLayout, TokenBatch
from induction.core.corpus.opening import OpenedFile, SourceOpener
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.sources import Source
from induction.core.corpus.spreadsheets import with_plain_cells, without_title
from induction.core.corpus.streams import chunks_of, stream_of

MAX_SENTENCE_BYTES = 32 << 20
_BOM_OF_JOINED_FILE = re.compile(rb"\n\xef\xbb\xbf(?![\t/])")
_ROW_AFTER_CR = re.compile(rb"\r(?:[^\t\r\n]++\t[^\t\r\n]*+\t|[^\s/]++/[^\s/]++/)")
"""In a file of mixed line ends, it would pass for further cells of the row before."""


@dataclass(frozen=True)
class FilePiece:
    """A whole file, or a range of bytes with whole sentences in an uncompressed one."""

    source: Source
    start: int = 0
    end: int | None = None


@dataclass(frozen=True)
class Segment:
    """The lines of one piece within a block, and where they start in the block and piece."""

    piece: FilePiece
    row: int
    lines_before: int

    @property
    def opens_file(self) -> bool:
        """Whether its first line is the first of its file."""
        return self.piece.start == 0 and self.lines_before == 0


@dataclass
class Block:
    """Text of one layout, from one or more files, that is parsed at once and becomes a shard."""

    layout: CorpusLayout
    options: ReadingOptions
    segments: list[Segment] = field(default_factory=list)
    text: io.BytesIO = field(default_factory=io.BytesIO)
    rows: int = 0

    @property
    def size(self) -> int:
        """The number of bytes of text so far."""
        return self.text.tell()

    def add(self, piece: FilePiece, lines_before: int, chunks: Iterable[bytes]) -> int:
        """Appends text from a piece, and gives the number of lines added."""
        self.text.write(separator := READERS[self.layout.format].separator)
        self.rows += separator.count(b"\n")
        self.segments.append(segment := Segment(piece, self.rows, lines_before))
        for chunk in chunks:
            self.text.write(chunk)
            self.rows += _line_ends(chunk)
        return self.rows - segment.row

    def segment_at(self, row: int) -> Segment:
        """The segment that a row of the block belongs to."""
        place = bisect_right(self.segments, row, key=lambda segment: segment.row)
        return self.segments[max(place - 1, 0)]

    def parse(self) -> TokenBatch:
        """The block's tokens. Raises `BadRow` for a faulty line; see `file_error`."""
        text = self.text.getvalue()
        self.text.close()
        if (place := text.find(b"\0")) >= 0:
            raise BadRow(text.count(b"\n", 0, place), recognition.nul_byte_message())
        if b"\r" in text and (hidden := _ROW_AFTER_CR.search(text)):
            cause = _(
                "lines end in a carriage return here, and elsewhere in a line feed. "
                "Save the file with one kind of line end."
            )
            raise BadRow(text.count(b"\n", 0, hidden.start()), cause)
        if b"\xef" in text:  # Much faster than the pattern, and seldom true.
            text = _BOM_OF_JOINED_FILE.sub(b"\n", text)
        try:
            return READERS[self.layout.format].parse(text, self.layout)
        except pl.exceptions.ComputeError:
            try:
                text.decode()
            except UnicodeDecodeError as error:
                row = text.count(b"\n", 0, error.start)
                raise BadRow(row, encoding_message(error, "utf-8")) from None
            raise

    def file_error(self, bad: BadRow) -> BadFile:
        """The error to show for a bad row, with its file and line."""
        segment = self.segment_at(bad.row)
        piece = segment.piece
        line = segment.lines_before + bad.row - segment.row + 1
        if line_end := READERS[self.layout.format].line_end:
            with SourceOpener(self.options.encoding) as opener, opener.open(piece.source) as file:
                _layout, rows = recognise_file(file, piece.source.name, self.options)
                line = 1 + sum(row.count(line_end) for row in islice(rows.text, line - 1))
        elif piece.start:
            with Path(piece.source.path).open("rb") as stored:
                line += sum(map(_line_ends, chunks_of(stored, piece.start)))
        return BadFile(piece.source.name, bad.cause, line=line)


def _line_ends(chunk: bytes) -> int:
    """Counts line feeds, five times as fast as `bytes.count` does."""
    return int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord("\n")))


def rest_of_sentence(file: IO[bytes], layout: CorpusLayout, source: Source) -> bytes:
    """Reads from the file's position to the end of a sentence, and gives those bytes."""
    ends_sentence = READERS[layout.format].ends_sentence
    lines = [file.readline(MAX_SENTENCE_BYTES)]
    size = len(lines[0])
    while size < MAX_SENTENCE_BYTES:
        lines.append(line := file.readline(MAX_SENTENCE_BYTES))
        size += len(line)
        if not line or (line.endswith(b"\n") and ends_sentence(lines[-2], line, layout)):
            return b"".join(lines)
    cause = _("it runs on for {size} MB without the end of a sentence or paragraph.")
    raise BadFile(source.name, cause.format(size=MAX_SENTENCE_BYTES >> 20))


def read_blocks(
    pieces: Sequence[FilePiece],
    opener: SourceOpener,
    options: ReadingOptions,
    block_bytes: int,
    progress: Progress,
) -> Generator[Block, None, None]:
    """Yields the pieces' text in blocks of about `block_bytes`. Progress counts stored bytes."""
    block = None
    layout: CorpusLayout | None = None
    for piece in pieces:
        with opener.open(piece.source) as opened:
            # Every piece of a file that was cut has to come to the same layout.
            previous = layout if piece.end is None else None
            layout, file = recognise_file(opened, piece.source.name, options, previous, progress)
            text = _text_of(piece, file)
            if layout and not layout.tagset and not piece.start:
                message = _("The tags of {file} are of no known tagset.")
                progress.log(message.format(file=piece.source.name))
            position, lines = piece.start, 0
            while layout and (first := text.read(1)):
                if block and (block.layout != layout or block.size >= block_bytes):
                    yield block
                    block = None
                block = block or Block(layout, options)
                chunks = _sentences(text, block_bytes - block.size, layout, piece.source)
                lines += block.add(piece, lines, chain([first], chunks))
                progress.advance(file.stored.tell() - position)
                position = file.stored.tell()
    if block:
        yield block


def _sentences(text: IO[bytes], size: int, layout: CorpusLayout, source: Source) -> Iterator[bytes]:
    yield from chunks_of(text, size)
    yield rest_of_sentence(text, layout, source)


def recognise_file(
    file: OpenedFile,
    name: str,
    options: ReadingOptions,
    previous: CorpusLayout | None = None,
    progress: Progress = SILENT,
) -> tuple[CorpusLayout | None, OpenedFile]:
    """Gives a file's layout (None if it has no words), and the file as its reader takes it."""
    file = without_title(with_plain_cells(file, ";,"), name)
    layout = recognition.recognise(file.head, name, options, previous)
    return READERS[layout.format].as_rows(layout, file, name, progress) if layout else (None, file)


def _text_of(piece: FilePiece, file: OpenedFile) -> IO[bytes]:
    if piece.end is None:
        return file.text
    start = file.text.seek(piece.start or file.text.tell())  # after a byte order mark
    return stream_of(chunks_of(file.text, piece.end - start))
