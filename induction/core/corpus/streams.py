"""Streams of bytes as iterators of chunks, and back."""

import io
import math
from collections.abc import Iterator
from typing import IO, Any

_CHUNK_BYTES = 1 << 20


def chunks_of(file: IO[bytes], size: float = math.inf) -> Iterator[bytes]:
    """The rest of a file, or the next `size` bytes of it."""
    while size > 0 and (chunk := file.read(int(min(size, _CHUNK_BYTES)))):
        size -= len(chunk)
        yield chunk


def whole_lines(file: IO[bytes]) -> Iterator[bytes]:
    """Chunks that end where a line does, unless that line is very long."""
    return (chunk + file.readline(_CHUNK_BYTES) for chunk in chunks_of(file))


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")
        self._position = 0

    def tell(self) -> int:
        return self._position

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        self._position += size
        return size


def stream_of(chunks: Iterator[bytes]) -> io.BufferedReader:
    """A readable file whose contents are these chunks."""
    return io.BufferedReader(_Chunks(chunks))
