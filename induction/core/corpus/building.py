"""Builds an index in three steps: a plan, its parts in any order and place, and a merge."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from operator import call
from pathlib import Path
from tempfile import TemporaryDirectory

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.blocks import (
    Block,
    FilePiece,
    read_blocks,
    recognise_file,
    rest_of_sentence,
)
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.merging import merge_parts
from induction.core.corpus.opening import SourceOpener
from induction.core.corpus.options import ReadingOptions
from induction.core.corpus.plain_text.parts import plan_text_parts, tag_part
from induction.core.corpus.sharding import write_shard
from induction.core.corpus.sources import Source, find_sources, listed

SHARD_BYTES = 32 << 20
"""The text in one shard. A thread needs about six times this much memory."""
_ASSUMED_COMPRESSION = 4
"""A low estimate, since a part of two shards costs less than two that are half empty."""
_MAX_THREADS = 4
_WRITERS = 2


@dataclass(frozen=True)
class IndexPart:
    """The pieces of files that one worker turns into shards."""

    pieces: list[FilePiece]
    options: ReadingOptions
    shard_bytes: int

    @property
    def size(self) -> int:
        """The number of stored bytes, which is what `build_part` reports as progress."""
        return sum((piece.end or piece.source.size) - piece.start for piece in self.pieces)

    def must_take(self, source: Source) -> bool:
        """Whether another part would have to decompress this one's archive again to reach it."""
        return source.sequential and source.path == self.pieces[-1].source.path


def plan_parts(
    paths: Sequence[Path],
    options: ReadingOptions,
    *,
    shard_bytes: int = SHARD_BYTES,
    progress: Progress = SILENT,
) -> list[IndexPart]:
    """Divides the files at these paths into parts of about one shard each.

    With larger parts, the other cores would wait longer for the last one.
    """
    parts: list[IndexPart] = []
    room = 0
    for source in find_sources(paths, progress):
        progress.advance(0)
        for piece, size in _pieces(source, options, shard_bytes):
            if not parts or (size > room and not parts[-1].must_take(source)):
                parts.append(IndexPart([], options, shard_bytes))
                room = shard_bytes
            parts[-1].pieces.append(piece)
            room -= size
    if not parts:
        raise BadInput(_("There are no corpus files in {paths}.").format(paths=listed(paths)))
    return parts


def _pieces(
    source: Source, options: ReadingOptions, shard_bytes: int
) -> Iterator[tuple[FilePiece, int]]:
    """Yields a file's pieces with their sizes as text. Only a plain UTF-8 file can be cut."""
    if source.compressed:
        yield FilePiece(source), source.size * _ASSUMED_COMPRESSION
        return
    cuts = [0]
    if source.size > shard_bytes and not source.member:
        with SourceOpener(options.encoding) as opener, opener.open(source) as opened:
            layout, file = recognise_file(opened, source.name, options)
            while layout and file.text.seekable() and cuts[-1] < source.size:
                file.text.seek(min(cuts[-1] + shard_bytes, source.size))
                rest_of_sentence(file.text, layout, source)
                cuts.append(file.text.tell())
    if len(cuts) == 1:
        yield FilePiece(source), source.size
    for start, end in pairwise(cuts):
        yield FilePiece(source, start, end), end - start


def build_part(part: IndexPart, folder: Path, *, progress: Progress = SILENT) -> None:
    """Writes the part's shards into a new or empty folder. The same part gives the same shards."""
    folder.mkdir(parents=True, exist_ok=True)
    with SourceOpener(part.options.encoding) as opener:
        blocks = read_blocks(part.pieces, opener, part.options, part.shard_bytes, progress)
        _write_shards(part, blocks, folder)


def _write_shards(part: IndexPart, blocks: Iterable[Block], folder: Path) -> None:
    shards = ((block, folder / f"{number:06}") for number, block in enumerate(blocks))
    last = part.pieces[-1]
    if not last.source.sequential and (len(part.pieces) > 1 or last.end is not None):
        for shard in shards:
            write_shard(*shard)
        return
    # A huge file that could not be cut is one part, which has to keep the cores busy by itself.
    with ThreadPoolExecutor(_WRITERS) as pool:
        writing: deque[Future[None]] = deque()
        for shard in shards:
            if len(writing) == _WRITERS:
                writing.popleft().result()
            writing.append(pool.submit(write_shard, *shard))
        for written in writing:
            written.result()


def build_index(
    paths: Iterable[Path | str],
    folder: Path | str,
    *,
    shard_bytes: int = SHARD_BYTES,
    **options: str,
) -> CorpusIndex:
    """Reads files into an index in `folder`, and opens it. A failure leaves no index.

    The options are those of `ReadingOptions`: language, format, tagset, encoding, columns and
    tagger.
    """
    folder, checked = Path(folder), ReadingOptions(**options)
    if folder.exists() and any(folder.iterdir()):
        raise BadInput(_("The folder {folder} is not empty.").format(folder=folder))
    files = [Path(path) for path in paths]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as work:
        tasks: list[Callable[[Path], object]]
        if checked.tagger:
            tasks = [
                partial(tag_part, part) for part in plan_text_parts(files, checked, Path(work))
            ]
        else:
            parts = plan_parts(files, checked, shard_bytes=shard_bytes)
            tasks = [partial(build_part, part) for part in parts]
        built = [Path(work, str(number)) for number in range(len(tasks))]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
            list(pool.map(call, tasks, built))
        merge_parts(built, Path(work, "index"), language=checked.language, files=listed(files))
        Path(work, "index").replace(folder)
    return CorpusIndex(folder)
