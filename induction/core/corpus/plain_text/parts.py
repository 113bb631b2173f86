"""Divides plain text into parts, and tags each into a shard.

The plan reads all the text and saves each part's share. So a faulty file is found before hours of
tagging, and a huge one is shared out however it was packed.
"""

import gc
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import msgspec

from huwic_base.errors import BadFile, BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.blocks import Block, FilePiece
from induction.core.corpus.compression import without_compression
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.options import FORMATS, ReadingOptions
from induction.core.corpus.plain_text.paragraphs import Passage, passages_of
from induction.core.corpus.plain_text.tagger import Tagger
from induction.core.corpus.recognition import recognise
from induction.core.corpus.sharding import write_shard
from induction.core.corpus.sources import Source, find_sources, left_out_message, listed

PART_CHARACTERS = 2_000_000
"""About a minute of tagging, beside which loading the pipeline for each part costs little."""
_BATCH_CHARACTERS = 20_000
_NOT_PROSE = re.compile(r"(?i)\.(csv|tsv|xml|jsonl|rtf)$")


class FilePassage(NamedTuple):
    """A passage with its file, and its number there from 0."""

    source: Source
    number: int
    passage: Passage


@dataclass(frozen=True)
class TextPart:
    """The passages that one worker tags."""

    path: str
    """Where the plan saved them."""
    size: int
    """The number of characters, which is what `tag_part` reports as progress."""
    options: ReadingOptions


def plan_text_parts(
    paths: Sequence[Path], options: ReadingOptions, folder: Path, *, progress: Progress = SILENT
) -> list[TextPart]:
    """Saves the text of the files at these paths in `folder`, in parts."""
    sources = find_sources(paths, progress)
    Tagger(options.tagger, options.language)  # An unfit pipeline is refused before a long read.
    parts: list[TextPart] = []
    with SourceOpener(options.encoding) as opener:
        passages = chain.from_iterable(
            read_text(each, opener, options.language, progress) for each in sources
        )
        for share in _batches(progress.counting(passages), PART_CHARACTERS):
            path = folder / f"{len(parts)}.msgpack"
            path.write_bytes(msgspec.msgpack.encode(share))
            parts.append(TextPart(str(path), _characters(share), options))
    if not parts:
        raise BadInput(no_text_message(listed(paths)))
    return parts


def no_text_message(files: str) -> str:
    """What to tell a user whose files have nothing to tag."""
    return _("There is no plain text in {files}.").format(files=files)


def read_text(
    source: Source, opener: SourceOpener, language: str, progress: Progress
) -> Generator[FilePassage, None, None]:
    """Yields a file's passages. Raises `BadFile` if it is tagged already."""
    with opener.open(source) as file:
        layout = None
        with suppress(BadFile):
            layout = recognise(file.head, source.name, ReadingOptions(), None)
        if layout and layout.tagset:
            cause = _("it is tagged already ({format}). Add it without a tagger.")
            raise BadFile(source.name, cause.format(format=FORMATS[layout.format]))
        if _NOT_PROSE.search(without_compression(source.name)):
            progress.log(left_out_message(source.name))
            return
        for number, passage in enumerate(passages_of(file, source.name, language)):
            yield FilePassage(source, number, passage)


def _batches(passages: Iterable[FilePassage], characters: int) -> Iterator[list[FilePassage]]:
    """The passages in lists, each of which ends as soon as it has this many characters."""
    batch, size = [], 0
    for each in passages:
        batch.append(each)
        size += len(each.passage.text)
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def tag_part(part: TextPart, folder: Path, *, progress: Progress = SILENT) -> str:
    """Writes the part's shard into a new or empty folder. Gives the tagger's name and version."""
    gc.collect()  # The last part's pipeline is large, and only the collector of cycles frees it.
    tagger = Tagger(part.options.tagger, part.options.language)
    passages = msgspec.msgpack.decode(Path(part.path).read_bytes(), type=list[FilePassage])
    write_shard(_tagged_block(passages, tagger, part.options, progress), folder / "0")
    return tagger.title


def _tagged_block(
    passages: Sequence[FilePassage], tagger: Tagger, options: ReadingOptions, progress: Progress
) -> Block:
    """The passages, tagged, as one block. Progress counts characters."""
    tagged: list[tuple[FilePassage, bytes]] = []
    for batch in _batches(passages, _BATCH_CHARACTERS):
        tagged += zip(batch, tagger.rows([each.passage for each in batch]), strict=True)
        progress.advance(_characters(batch))
    block = Block(tagger.layout, options)
    for source, group in groupby(tagged, lambda each: each[0].source):
        own, rows = zip(*group, strict=True)
        block.add(FilePiece(source), own[0].number, rows)
    return block


def _characters(passages: Iterable[FilePassage]) -> int:
    return sum(len(each.passage.text) for each in passages)
