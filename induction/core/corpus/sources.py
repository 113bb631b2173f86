"""Finds the files of a corpus in folders, zips and tar archives."""

import bz2
import io
import lzma
import os
import re
import zlib
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tarfile import TarError
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from isal import igzip, isal_zlib

from huwic_base.errors import BadFile, UnopenableFile
from huwic_base.files.archives import check_expansion, is_zip
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.corpus.tars import MAGIC_END, is_tar, tar_members

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE: Any = (
    OSError,
    EOFError,
    BadZipFile,
    TarError,
    lzma.LZMAError,
    zlib.error,
    isal_zlib.error,
)
_NAMES_LISTED = 3
_OFFICE_PARTS = frozenset({"[Content_Types].xml", "META-INF/manifest.xml"})
_HIDDEN = re.compile(r"(^|/)(\.(?!\.?/)|__MACOSX/)")
_COMPANION = re.compile(
    r"(^|/)(0*readme|licen[cs]e|copying|changelog|citation|contributing)(\.\w+)?$"
    r"|(^|/)stats\.xml$|-meta(-en)?\.tsv$"
    r"|\.(md|pdf|html?|json|ya?ml|py|sh|log|png|jpe?g|docx?|xlsx?|dtd|xsd|rng|ini|db)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """One file of a corpus, on disk or inside an archive."""

    name: str
    """Relative to what the user added."""
    path: str
    size: int
    member: str = ""
    """Its name inside the archive at `path`."""
    compressed: bool = False
    """Whether `size` understates the text. Members of an archive are judged by their names."""
    offset: int = 0
    """Where it begins in a tar archive, once that is decompressed."""
    sequential: bool = False
    """Its archive is compressed as a whole, so reaching it means reading all that precedes it."""


def find_sources(paths: Sequence[Path], progress: Progress) -> list[Source]:
    """Every corpus file, in the order given and by name within folders and zips.

    Those of a tar archive come as they are stored, so that it can be read in one pass.
    """
    sources: list[Source] = []
    for path in paths:
        try:
            if path.is_dir():
                prefix = f"{path.resolve().name}/" if len(paths) > 1 else ""
                sources += _in_folder(path.absolute(), prefix, frozenset(), progress)
            elif path.exists() and not path.is_file():
                cause = _("this is a pipe or a device. Save the corpus in a file first.")
                raise BadFile(_printable(path.name), cause)
            else:
                sources += _in_file(str(path.absolute()), _printable(path.name), progress)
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
    entries = {entry.name: entry for entry in os.scandir(folder)}
    for entry in map(entries.__getitem__, sorted(entries)):
        name = prefix + _printable(entry.name)
        if entry.is_dir() and not _HIDDEN.search(f"{entry.name}/"):
            yield from _in_folder(Path(entry), f"{name}/", ancestors | {real}, progress)
        elif entry.is_file() and _is_corpus_file(entry.name, entries, name, progress):
            yield from _in_file(entry.path, name, progress)


def _in_file(path: str, name: str, progress: Progress) -> Iterator[Source]:
    with io.FileIO(path) as file:
        magic, size = file.read(MAGIC_END), file.seek(0, os.SEEK_END)
    if is_zip(magic):
        yield from _in_zip(path, name, size, progress)
        return
    compressed = decompressor_for(magic) is not None
    if compressed:
        with reporting_damage(name), decompressed(path) as stream:
            magic = stream.read(MAGIC_END)
    if not is_tar(magic):
        yield Source(name, path, size, compressed=compressed)
        return
    with reporting_damage(name), decompressed(path) as stream:
        members = tar_members(stream, name, size, progress)
    entries = {member.name for member in members}
    for member in members:
        inner = _inner_name(name, member.name)
        if member.isdir() or not _is_corpus_file(member.name, entries, inner, progress):
            continue
        if member.isfile():
            packed = without_compression(inner) != inner
            yield Source(inner, path, member.size, inner, packed, member.offset_data, compressed)
        else:
            progress.log(_("Left out {file}, which is a link or a device.").format(file=inner))


def _in_zip(path: str, name: str, size: int, progress: Progress) -> Iterator[Source]:
    with reporting_damage(name), _open_zip(path) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        entries = set(archive.namelist())
        if entries & _OFFICE_PARTS:
            cause = _("this is a workbook or a document. Save it as text first.")
            raise UnopenableFile(name, cause)
        check_expansion(name, packed=size, unpacked=sum(member.file_size for member in members))
        for member in members:
            inner = _inner_name(name, member.filename)
            if not member.is_dir() and _is_corpus_file(member.filename, entries, inner, progress):
                compressed = without_compression(inner) != inner
                yield Source(inner, path, member.file_size, member.filename, compressed)


def _inner_name(archive: str, member: str) -> str:
    steps = (step for step in _printable(member).split("/") if step not in ("", ".", ".."))
    return "/".join([archive, *steps])


def _open_zip(path: str) -> ZipFile:
    try:
        return ZipFile(path)
    except (NotImplementedError, ValueError) as error:  # a garbled version or name
        raise BadZipFile(error) from None


def _is_corpus_file(entry: str, beside: Container[str], name: str, progress: Progress) -> bool:
    """Judges by the name within the folder or archive, since that folder may itself be hidden."""
    if _HIDDEN.search(entry):
        return False
    # Universal Dependencies releases each CoNLL-U file with its raw text.
    is_raw = entry.endswith(".txt") and f"{entry.removesuffix('.txt')}.conllu" in beside
    if is_raw or _COMPANION.search(entry):
        progress.log(_("Left out {file}, which is not corpus text.").format(file=name))
        return False
    return True


def listed(paths: Sequence[Path]) -> str:
    """The first few names of what was added, for a message.

    >>> listed([Path("/data/a.txt"), Path("b"), Path("c"), Path("d")])
    'a.txt, b, c, …'
    """
    names = [_printable(path.absolute().name) for path in paths[:_NAMES_LISTED]]
    return ", ".join(names + ["…"] * (len(paths) > _NAMES_LISTED))


def _printable(name: str) -> str:
    if name.isprintable():
        return name
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in name)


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
    except _DAMAGE as error:
        cause = _("it cannot be read ({reason}). It may be damaged or cut short.")
        raise UnopenableFile(name, cause.format(reason=error)) from None
