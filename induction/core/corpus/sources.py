"""Finds the files of a corpus in folders and zips."""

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
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from isal import igzip, isal_zlib

from huwic_base.errors import BadFile
from huwic_base.files.archives import check_expansion, is_zip
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress

_MAGIC_BYTES = 6
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": igzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE: Any = (OSError, EOFError, BadZipFile, lzma.LZMAError, zlib.error, isal_zlib.error)
_OFFICE_PARTS = frozenset({"[Content_Types].xml", "META-INF/manifest.xml"})
_HIDDEN = re.compile(r"(^|/)(\.|__MACOSX/)")
_COMPANION = re.compile(
    r"(^|/)(readme|licen[cs]e|copying|changelog|citation)(\.\w+)?$|(^|/)stats\.xml$"
    r"|\.(md|pdf|html?|json|ya?ml|py|sh|log|png|jpe?g|docx?|xlsx?|dtd|xsd|rng|ini|db)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """One file of a corpus, on disk or inside a zip."""

    name: str
    """Relative to what the user added."""
    path: str
    size: int
    member: str = ""
    """Its name inside the zip file at `path`."""
    compressed: bool = False
    """Whether `size` understates the text. Members of a zip are judged by their names."""


def find_sources(paths: Sequence[Path], progress: Progress) -> list[Source]:
    """Every corpus file, in the order given and by name within folders and zips."""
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
        magic, size = file.read(_MAGIC_BYTES), file.seek(0, os.SEEK_END)
    if not is_zip(magic):
        yield Source(name, path, size, compressed=decompressor_for(magic) is not None)
        return
    with reporting_damage(name), _open_zip(path) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        entries = set(archive.namelist())
        if entries & _OFFICE_PARTS:
            raise BadFile(name, _("this is a workbook or a document. Save it as text first."))
        check_expansion(name, packed=size, unpacked=sum(member.file_size for member in members))
        for member in members:
            inner = f"{name}/{_printable(member.filename).removeprefix('./')}"
            if not member.is_dir() and _is_corpus_file(member.filename, entries, inner, progress):
                compressed = without_compression(inner) != inner
                yield Source(inner, path, member.file_size, member.filename, compressed)


def _open_zip(path: str) -> ZipFile:
    try:
        return ZipFile(path)
    except (NotImplementedError, ValueError) as error:  # a garbled version or name
        raise BadZipFile(error) from None


def _is_corpus_file(entry: str, beside: Container[str], name: str, progress: Progress) -> bool:
    """Judges by the name within the folder or zip, since that folder may itself be hidden."""
    if _HIDDEN.search(entry.removeprefix("./")):
        return False
    # Universal Dependencies releases each CoNLL-U file with its raw text.
    is_raw = entry.endswith(".txt") and f"{entry.removesuffix('.txt')}.conllu" in beside
    if is_raw or _COMPANION.search(entry):
        progress.log(_("Left out {file}, which is not corpus text.").format(file=name))
        return False
    return True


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
def reporting_damage(name: str) -> Iterator[None]:
    """Turns the errors of reading or unpacking a file into a `BadFile` that names it."""
    try:
        yield
    except _DAMAGE as error:
        cause = _("it cannot be read ({reason}). It may be damaged or cut short.")
        raise BadFile(name, cause.format(reason=error)) from None
