"""Finds the files of a corpus in folders, zips and tar archives."""

import io
import math
import os
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tarfile import TarInfo
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from huwic_base.errors import BadFile, UnopenableFile, first_few
from huwic_base.files.archives import check_expansion, is_zip
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.corpus.compression import (
    decompressed,
    decompressor_for,
    reporting_damage,
    without_compression,
)
from induction.core.corpus.tars import MAGIC_END, is_tar, tar_members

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
    may_be_tar: bool = False
    """It is a tar archive, or is compressed and so may turn out to be one."""


class Listing(NamedTuple):
    """The corpus files that a file holds."""

    sources: list[Source]
    complete: bool = True


def find_sources(paths: Sequence[Path], progress: Progress) -> list[Source]:
    """Every corpus file, in the order given and by name within folders and zips.

    Those of a tar archive come as they are stored, so that it can be read in one pass.
    """
    files = find_files(paths, progress)
    return [source for file in files for source in listing_of(file, progress).sources]


def find_files(paths: Sequence[Path], progress: Progress) -> list[Source]:
    """The quick half of `find_sources`: nothing is decompressed, and a tar archive is one file."""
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
        elif _is_file(entry) and _is_corpus_file(entry.name, entries, name, progress):
            yield from _in_file(entry.path, name, progress)


def _is_file(entry: os.DirEntry[str]) -> bool:
    """A link to nothing counts, so that a missing file is an error and is not passed over."""
    return entry.is_file() or not Path(entry).exists()


def _in_file(path: str, name: str, progress: Progress) -> Iterator[Source]:
    with io.FileIO(path) as file:
        magic, size = file.read(MAGIC_END), file.seek(0, os.SEEK_END)
    if is_zip(magic):
        yield from _in_zip(path, name, size, progress)
    else:
        compressed = decompressor_for(magic) is not None
        yield Source(
            name, path, size, compressed=compressed, may_be_tar=compressed or is_tar(magic)
        )


def listing_of(file: Source, progress: Progress, limit: float = math.inf) -> Listing:
    """The file itself or, of a tar archive, the members that begin in its first `limit` bytes."""
    if not file.may_be_tar:
        return Listing([file])
    with reporting_damage(file.name):
        with decompressed(file.path) as stream:
            if not is_tar(stream.read(MAGIC_END)):
                return Listing([file])
        with decompressed(file.path) as stream:
            members, complete = tar_members(stream, file.name, file.size, progress, limit)
    return Listing(list(_in_tar(file, members, progress)), complete)


def _in_tar(archive: Source, members: list[TarInfo], progress: Progress) -> Iterator[Source]:
    entries = {member.name for member in members}
    for member in members:
        name = _inner_name(archive.name, member.name)
        if member.isdir() or not _is_corpus_file(member.name, entries, name, progress):
            continue
        if member.isfile():
            yield Source(
                name,
                archive.path,
                member.size,
                member=name,
                compressed=without_compression(name) != name,
                offset=member.offset_data,
                sequential=archive.compressed,
            )
        else:
            progress.log(_("Left out {file}, which is a link or a device.").format(file=name))


def _in_zip(path: str, name: str, size: int, progress: Progress) -> Iterator[Source]:
    with reporting_damage(name), _open_zip(path) as archive:
        entries = set(archive.namelist())
        members = [archive.getinfo(entry) for entry in sorted(entries)]  # the last of each name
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
        progress.log(left_out_message(name))
        return False
    return True


def left_out_message(name: str) -> str:
    """What the log says of a file that is passed over."""
    return _("Left out {file}, which is not corpus text.").format(file=name)


def listed(paths: Sequence[Path]) -> str:
    """The first few names of what was added, for a message.

    >>> listed([Path("/data/a.txt"), Path("b"), Path("c"), Path("d")])
    'a.txt, b, c, …'
    """
    return first_few([_printable(path.absolute().name) for path in paths], _NAMES_LISTED)


def _printable(name: str) -> str:
    if name.isprintable():
        return name
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in name)
