"""Lists a tar archive in one pass. Nothing is written to disk, so no name can lead anywhere."""

import tarfile
from typing import IO, cast

from huwic_base.files.archives import check_expansion
from huwic_base.progress import Progress
from induction.core.corpus.streams import chunks_of

MAGIC_END = 263
_MAX_HEADER_BYTES = 1 << 16


def is_tar(head: bytes) -> bool:
    """Whether unpacked bytes begin like a POSIX or GNU tar archive."""
    return head[257:MAGIC_END] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]


def tar_members(
    stream: IO[bytes], name: str, packed: int, progress: Progress, limit: float
) -> tuple[list[tarfile.TarInfo], bool]:
    """The members in their stored order up to `limit` unpacked bytes, and whether that is all.

    Of two with one name the later counts, as in `tar -x`.
    Raises `tarfile.ReadError` for damage, and `TooLarge` if `packed` bytes expand too far.
    """
    reader = _ForwardReader(stream, name, packed, progress)
    members, complete = {}, True
    try:
        with tarfile.TarFile(fileobj=cast("IO[bytes]", reader)) as archive:
            for member in archive:
                members[member.name] = member
                if member.offset_data + member.size > limit:
                    complete = False
                    break
    except (ValueError, IndexError, RecursionError) as error:  # garbled extended headers
        raise tarfile.ReadError(error) from None
    # tarfile takes a damaged or missing header for the end, which would lose the files after it.
    if complete and not reader.is_at_proper_end():
        raise tarfile.ReadError("invalid header")
    if any(member.issparse() or member.size < 0 for member in members.values()):
        raise tarfile.ReadError("sparse file")
    return sorted(members.values(), key=lambda member: member.offset), complete


class _ForwardReader:
    """Keeps `tarfile` from going back, from unpacking too much and from loading a huge header."""

    def __init__(self, stream: IO[bytes], name: str, packed: int, progress: Progress) -> None:
        self._stream, self._name, self._packed, self._progress = stream, name, packed, progress
        self._last_read = b""

    def tell(self) -> int:
        return self._stream.tell()

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _MAX_HEADER_BYTES:
            raise tarfile.ReadError("invalid header")
        self._check()
        self._last_read = self._stream.read(size)
        return self._last_read

    def seek(self, position: int) -> None:
        if position < self.tell():
            raise tarfile.ReadError("invalid header")
        for _chunk in chunks_of(self._stream, position - self.tell()):
            self._check()

    def is_at_proper_end(self) -> bool:
        """Whether only zeros are left. It reads them, so that a decompressor tests its checksum."""
        for chunk in chunks_of(self._stream):
            self._check()
            if chunk.strip(b"\0"):
                return False
        return self._last_read == bytes(tarfile.BLOCKSIZE)

    def _check(self) -> None:
        self._progress.advance(0)
        check_expansion(self._name, packed=self._packed, unpacked=self.tell())
