"""Reads files that are compressed with gzip, bzip2 or xz."""

import bz2
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tarfile import TarError
from typing import IO, Any
from zipfile import BadZipFile

from isal import igzip, isal_zlib

from huwic_base.errors import UnopenableFile
from huwic_base.i18n import gettext as _

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (OSError, EOFError, BadZipFile, TarError, lzma.LZMAError, zlib.error, isal_zlib.error)


def without_compression(name: str) -> str:
    """A file's name without its .gz, .bz2 or .xz."""
    return re.sub(r"(?i)(?<=[^/])\.(gz|bz2|xz)$", "", name)


def decompressor_for(head: bytes) -> Callable[[IO[bytes]], Any] | None:
    """The function that unpacks a file with these first bytes, or None if it is not packed."""
    return next((_DECOMPRESSORS[magic] for magic in _DECOMPRESSORS if head.startswith(magic)), None)


@contextmanager
def decompressed(path: str) -> Iterator[IO[bytes]]:
    """Opens a file on disk, through its decompressor if it needs one."""
    with Path(path).open("rb") as stored:
        decompress = decompressor_for(stored.peek())
        with decompress(stored) if decompress else stored as stream:
            yield stream


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """Turns the errors of reading or unpacking a file into a `BadFile` that names it."""
    try:
        yield
    except _DAMAGE as error:  # type: ignore[misc]  # isal types its error as an instance.
        cause = _("it cannot be read ({reason}). It may be damaged or cut short.")
        raise UnopenableFile(name, cause.format(reason=error)) from None
