"""Vectors on disk, in files that numpy maps into memory. Nothing is pickled or loaded whole.

matrix.npy   float32, a row for each word, in the order in which the words came
words.txt    the words as they were written, one to a line
starts.npy   where each line of words.txt starts, and where the last one ends
keys.npy     sorted; each is the CRC-32 of a word's key (upper half) and its row (lower half)
format.json  the version; written last
"""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from huwic_base.files.versions import check_version
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from huwic_base.words import word_key
from induction.core.corpus.storage import StoredStrings, load_array, save_array

VERSION = 1
ROW_BITS = 32
ROW_MASK = (1 << ROW_BITS) - 1
SCAN_ROWS = 20_000
CACHED_ROWS = 500
"""Few enough rows to be in the processor's cache still when they are read a second time."""

Matrix = NDArray[np.float32]


class VectorBatch(NamedTuple):
    """Words, none with a line break in it, and a row for each."""

    words: list[str]
    matrix: Matrix


Lookup = Callable[[Iterable[str]], tuple[list[str], NDArray[np.float32]]]
"""`VectorStore.lookup`, or what stands in for it."""


class VectorStore:
    """Stored vectors. Opening costs the same for a hundred words as for ten million."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        version = json.loads((self.folder / "format.json").read_text())["version"]
        check_version(self.folder.name, version, VERSION)
        self.matrix: Matrix = load_array(self.folder, "matrix")
        self._keys: NDArray[np.uint64] = load_array(self.folder, "keys")
        self._words = StoredStrings(self.folder, "words", offsets="starts")

    def __len__(self) -> int:
        return len(self.matrix)

    @property
    def dimensions(self) -> int:
        """The length of each vector."""
        return int(self.matrix.shape[1])

    def word(self, row: int) -> str:
        """The word of a row, as its file spelled it."""
        return self._words[row]

    def lookup(self, words: Iterable[str]) -> tuple[list[str], Matrix]:
        """Those of the words that have a vector, in the order given, and their vectors.

        Letter case does not matter. A cased vocabulary gives the vector of the lower-case spelling
        or, where it has none, of its first spelling, which is as a rule the most frequent.
        """
        wanted = list(words)
        keys = [word_key(word) for word in wanted]
        hashes = _hashes(keys)
        firsts = np.searchsorted(self._keys, hashes).tolist()
        ends = np.searchsorted(self._keys, hashes | ROW_MASK, side="right").tolist()
        found, rows = [], []
        for word, key, first, end in zip(wanted, keys, firsts, ends, strict=True):
            row = self._row_of(key, self._keys[first:end].tolist())
            if row is not None:
                found.append(word)
                rows.append(row)
        return found, self.matrix[rows]

    def nearest(self, word: str, count: int, *, among: int) -> list[tuple[str, float]] | None:
        """The words nearest by cosine among the first rows, or None if the word has no vector."""
        found, vector = self.lookup([word])
        if not found:
            return None
        target, rows = unit_rows(vector)[0], self.matrix[:among]
        blocks = (rows[at : at + CACHED_ROWS] for at in range(0, len(rows), CACHED_ROWS))
        cosines = np.concatenate([block @ target / _lengths(block) for block in blocks])
        key = word_key(word)
        others = (row for row in _descending(cosines) if word_key(self.word(row)) != key)
        return [(self.word(row), float(cosines[row])) for row in islice(others, count)]

    def _row_of(self, key: str, entries: list[int]) -> int | None:
        spelled = [(self.word(entry & ROW_MASK), entry & ROW_MASK) for entry in entries]
        matches = [(word != word.lower(), row) for word, row in spelled if word_key(word) == key]
        return min(matches)[1] if matches else None


@dataclass(frozen=True)
class VectorsResult:
    """New vectors, and what their user should know before relying on them."""

    store: VectorStore
    warnings: list[str] = field(default_factory=list)


def write_store(folder: Path, batches: Iterable[VectorBatch], dimensions: int) -> VectorStore:
    """Writes the batches into `folder`, and opens it. It holds only 16 bytes a word in memory."""
    folder.mkdir(parents=True, exist_ok=True)
    hashes, starts = [], [np.zeros(1, dtype=np.int64)]
    with (
        (folder / "matrix.npy").open("wb") as matrix,
        (folder / "words.txt").open("wb") as words,
        ThreadPoolExecutor(1) as writer,  # writing a batch takes as long as reading the next
    ):
        writing: Future[Any] = writer.submit(_write_header, matrix, 0, dimensions)
        for batch in batches:
            if not batch.words:
                continue
            lines = "\n".join(batch.words)
            text = lines.encode() + b"\n"
            line_ends = np.flatnonzero(np.frombuffer(text, dtype=np.uint8) == ord("\n"))
            starts.append(line_ends + words.tell() + 1)
            hashes.append(_hashes(word_key(lines).split("\n")))
            words.write(text)
            writing.result()
            writing = writer.submit(matrix.write, np.ascontiguousarray(batch.matrix, "<f4").data)
        writing.result()
        keys = np.concatenate([np.zeros(0, dtype=np.uint64), *hashes])
        _write_header(matrix, len(keys), dimensions)
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    save_array(folder, "keys", keys)
    save_array(folder, "starts", np.concatenate(starts))
    (folder / "format.json").write_text(json.dumps({"version": VERSION}))
    return VectorStore(folder)


def batches_of(words: list[object], matrix: Matrix, progress: Progress) -> Iterator[VectorBatch]:
    """Yields a model's words and vectors for `write_store`, with spaces for line breaks."""
    progress.stage(_("Storing vectors"), len(words))
    for at in range(0, len(words), SCAN_ROWS):
        lines = [str(word).replace("\n", " ") for word in words[at : at + SCAN_ROWS]]
        yield VectorBatch(lines, matrix[at : at + SCAN_ROWS])
        progress.advance(len(lines))


def unit_rows(matrix: NDArray[np.floating]) -> NDArray[np.floating]:
    """The rows scaled to length one, in the same precision. A row of zeros stays as it is."""
    return np.asarray(matrix / _lengths(matrix)[:, None])


def _lengths(matrix: NDArray[np.floating]) -> NDArray[np.floating]:
    """The length of each row, but 1 for a row of zeros, so that it can be divided by."""
    lengths: NDArray[np.floating] = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    lengths[lengths == 0] = 1
    return lengths


def _descending(values: NDArray[np.floating]) -> Iterator[int]:
    """Yields positions from the highest value down. The lower 99% are sorted only if reached."""
    bar = np.quantile(values, 0.99, method="lower")
    for places in map(np.flatnonzero, (values >= bar, ~(values >= bar))):
        yield from places[np.argsort(-values[places], kind="stable")].tolist()


def _hashes(keys: Sequence[str]) -> NDArray[np.uint64]:
    checksums = map(zlib.crc32, map(str.encode, keys))
    return np.fromiter(checksums, dtype=np.uint64, count=len(keys)) << np.uint64(ROW_BITS)


def _write_header(file: BinaryIO, rows: int, dimensions: int) -> None:
    # numpy pads the header so that the number of rows can grow in place.
    file.seek(0)
    header = {"descr": "<f4", "fortran_order": False, "shape": (rows, dimensions)}
    np.lib.format.write_array_header_1_0(file, header)
