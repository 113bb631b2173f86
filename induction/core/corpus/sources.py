"""Finds the files of a corpus in folders and zips, and opens each as a stream of UTF-8."""

import bz2
import codecs
import io
import lzma
import math
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from isal import igzip, isal_zlib

from huwic_base.errors import BadFile
from huwic_base.files.archives import BOUNDED_ZIP_METHODS, check_expansion
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress

_CHUNK_BYTES = 1 << 20
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE: Any = (OSError, EOFError, BadZipFile, lzma.LZMAError, zlib.error, isal_zlib.error)
_HIDDEN = re.compile(r"(^|/)(\.|__MACOSX/)")
_COMPANION = re.compile(
    r"(^|/)(readme|licen[cs]e|copying|changelog|citation)(\.\w+)?$|(^|/)stats\.xml$"
    r"|\.(md|pdf|html?|json|ya?ml|py|sh|log|png|jpe?g|docx?|xlsx?|dtd|xsd|rng|ini|db)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    name: str
    """Relative to what the user added."""
    path: str
    size: int
    member: str = ""
    """Its name inside the zip file at `path`."""


def find_sources(paths: Sequence[Path], progress: Progress) -> list[Source]:
    """Every corpus file, in the order given and by name within folders and zips."""
    sources: list[Source] = []
    for path in paths:
        try:
            if path.is_dir():
                prefix = f"{path.resolve().name}/" if len(paths) > 1 else ""
                sources += _in_folder(path, prefix, frozenset(), progress)
            else:
                sources += _in_file(path, path.name, progress)
        except FileNotFoundError as error:
            raise BadFile(error.filename, _("there is no such file or folder.")) from None
        except OSError as error:
            raise BadFile(error.filename or str(path), f"{error.strerror}.") from None
    return sources


def _in_folder(
    folder: Path, prefix: str, ancestors: frozenset[Path], progress: Progress
) -> Iterator[Source]:
    if (real := folder.resolve()) in ancestors:
        return  # a link that leads back up
    for path in sorted(folder.iterdir()):
        name = prefix + _printable(path.name)
        if path.is_dir() and not _HIDDEN.search(f"{path.name}/"):
            yield from _in_folder(path, f"{name}/", ancestors | {real}, progress)
        elif path.is_file() and _is_corpus_file(path.name, name, progress):
            yield from _in_file(path, name, progress)


def _in_file(path: Path, name: str, progress: Progress) -> Iterator[Source]:
    name, location = _printable(name), str(path.absolute())
    if not path.is_file() and path.exists():
        raise BadFile(name, _("this is a pipe or a device. Save the corpus in a file first."))
    with path.open("rb") as file:
        is_zip = file.read(4) == b"PK\x03\x04"
    if not is_zip:
        yield Source(name, location, path.stat().st_size)
        return
    with _reporting_damage(name), _open_zip(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        check_expansion(name, packed=path.stat().st_size, unpacked=unpacked)
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            inner = f"{name}/{_printable(member.filename).removeprefix('./')}"
            if not member.is_dir() and _is_corpus_file(member.filename, inner, progress):
                yield Source(inner, location, member.file_size, member.filename)


def _open_zip(path: Path) -> ZipFile:
    try:
        return ZipFile(path)
    except (NotImplementedError, ValueError) as error:  # a garbled version or name
        raise BadZipFile(error) from None


def _is_corpus_file(entry: str, name: str, progress: Progress) -> bool:
    """Goes by the entry in its folder or zip: what the user named may itself be hidden."""
    if _HIDDEN.search(entry.removeprefix("./")):
        return False
    if _COMPANION.search(entry):
        progress.log(_("Left out {file}, which is not corpus text.").format(file=name))
        return False
    return True


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in name)


def is_compressed(source: Source) -> bool:
    """Whether `size` understates the text. Members of a zip are judged by their names."""
    if source.member:
        return without_compression(source.name) != source.name
    with Path(source.path).open("rb") as file:
        return file.read(6).startswith(tuple(_DECOMPRESSORS))


def without_compression(name: str) -> str:
    suffix = PurePosixPath(name).suffix
    return name.removesuffix(suffix) if suffix.lower() in (".gz", ".bz2", ".xz") else name


def is_utf8(encoding: str) -> bool:
    return encoding in ("", "utf-8", "utf-8-sig")


@dataclass(frozen=True)
class Opened:
    text: IO[bytes]
    stored: IO[bytes]
    """The bytes that `Source.size` counts; its position is the progress made."""


class Opener(ExitStack):
    """Keeps zip files open between members, as reading their directories takes long."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding
        self._archives: dict[str, ZipFile] = {}
        self._unpacked: Counter[str] = Counter()

    @contextmanager
    def open(self, source: Source) -> Iterator[Opened]:
        with _reporting_damage(source.name), self._stored(source) as stored:
            magic = stored.read(6)
            stored.seek(0)
            text = stored
            for prefix, decompress in _DECOMPRESSORS.items():
                if magic.startswith(prefix):
                    text = stream_of(self._within_limit(decompress(stored), stored, source))
            if not is_utf8(self._encoding):
                text = stream_of(as_utf8(chunks_of(text), self._encoding, source.name))
            yield Opened(text, stored)

    def _within_limit(self, text: IO[bytes], stored: IO[bytes], source: Source) -> Iterator[bytes]:
        """Measures against what has been read so far, so that a refusal comes early."""
        on_disk = Path(source.path).stat().st_size
        for chunk in chunks_of(text):
            check_expansion(source.name, packed=stored.tell(), unpacked=text.tell())
            if source.member:  # Packed twice: all the members together are held to the zip's size.
                self._unpacked[source.path] += len(chunk)
                check_expansion(source.name, packed=on_disk, unpacked=self._unpacked[source.path])
            yield chunk

    def _stored(self, source: Source) -> IO[bytes]:
        if not source.member:
            return Path(source.path).open("rb")
        if source.path not in self._archives:
            self._archives[source.path] = self.enter_context(ZipFile(source.path))
        archive = self._archives[source.path]
        if archive.getinfo(source.member).compress_type in BOUNDED_ZIP_METHODS:
            with suppress(RuntimeError, ValueError):  # a password, or a garbled name
                return archive.open(source.member)
        cause = _("it is encrypted or packed in an unusual way. Unpack the zip first.")
        raise BadFile(source.name, cause)


@contextmanager
def _reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = _("it cannot be read ({reason}). It may be damaged or cut short.")
        raise BadFile(name, cause.format(reason=error)) from None


def not_in_encoding(error: UnicodeDecodeError, encoding: str) -> str:
    cause = _(
        "the byte 0x{byte:02X} is not {encoding}. Name the file’s encoding; "
        "older Hungarian corpora are often in iso-8859-2 or windows-1250."
    )
    return cause.format(byte=error.object[error.start], encoding=encoding.upper())


def chunks_of(file: IO[bytes], size: float = math.inf) -> Iterator[bytes]:
    """The rest of a file, or the next `size` bytes of it."""
    while size > 0 and (chunk := file.read(int(min(size, _CHUNK_BYTES)))):
        size -= len(chunk)
        yield chunk


def as_utf8(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    try:
        for chunk in chunks:
            text = decoder.decode(chunk)
            line += text.count("\n")
            yield text.encode()
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise BadFile(name, not_in_encoding(error, encoding), line=line) from None
    except UnicodeError as error:
        raise BadFile(name, f"{error}.") from None


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def stream_of(chunks: Iterator[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Chunks(chunks))
