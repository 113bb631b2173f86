"""Reordering more records than should be held in memory."""

import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO


class Spool:
    """Records in a file, written in one order and read in any. Each costs 8 bytes of memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._descriptor, self._flushed = file, file.fileno(), 0
        self._starts = array("q", [0])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def append(self, record: bytes) -> None:
        self._starts.append(self._starts[-1] + self._file.write(record))

    def __getitem__(self, place: int) -> bytes:
        if self._flushed < len(self._starts):
            self._file.flush()
            self._flushed = len(self._starts)
        start = self._starts[place]
        return os.pread(self._descriptor, self._starts[place + 1] - start, start)


@contextmanager
def spool_in(folder: Path) -> Iterator[Spool]:
    with TemporaryFile(dir=folder, buffering=1 << 20) as file:
        yield Spool(file)
