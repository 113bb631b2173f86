"""Opens a source as a stream of UTF-8, however it was packed, encoded and cut into lines."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import IO, Self
from zipfile import ZipFile

from huwic_base.errors import UnopenableFile
from huwic_base.files.archives import BOUNDED_ZIP_METHODS, check_expansion, is_zip
from huwic_base.i18n import gettext as _
from induction.core.corpus.compression import decompressed, decompressor_for, reporting_damage
from induction.core.corpus.decoding import as_utf8, declared_encoding
from induction.core.corpus.sources import Source
from induction.core.corpus.streams import chunks_of, stream_of
from induction.core.corpus.tars import is_tar

HEAD_BYTES = 1 << 18
"""Enough for one line of a file of vectors with the most dimensions."""

_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_OTHER_ARCHIVES = (b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd")  # the last is Zstandard
_FIRST_LINE_ENDS_IN_CR = re.compile(rb"[^\r\n]*+\r++[^\n]")


@dataclass(frozen=True)
class OpenedFile:
    """A source that is open for reading as UTF-8."""

    head: bytes
    """The beginning of `text`, to recognise it by."""
    text: IO[bytes]
    """Seekable only as long as it is the stored bytes themselves."""
    stored: IO[bytes]
    """The file as it is stored, perhaps packed. Progress is measured by its position."""
    had_bom: bool = False

    def rewritten(self, chunks: Iterator[bytes]) -> Self:
        """The same file with these chunks in place of its text."""
        head, text = _with_head(stream_of(chunks))
        return replace(self, head=head, text=text)


class SourceOpener(ExitStack):
    """Opens sources. It keeps archives open, as finding a member afresh takes long.

    A byte order mark outranks `encoding`, which outranks an XML declaration.
    """

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._encoding = encoding
        self._zips: dict[str, ZipFile] = {}
        self._tars: dict[str, IO[bytes]] = {}
        self._unpacked: Counter[str] = Counter()

    @contextmanager
    def open(self, source: Source) -> Iterator[OpenedFile]:
        """Gives the source unpacked and decoded. Raises `BadFile` if it cannot be read."""
        with self._stored(source) as stored:
            file = OpenedFile(*_with_head(stored), stored)
            if decompress := decompressor_for(file.head):
                chunks = self._within_limit(decompress(file.text), stored, source)
                file = file.rewritten(_reporting_damage(chunks, source.name))
            _refuse_archive(file.head, source.name)
            yield _with_line_feeds(self._in_utf8(file, source.name))

    def _in_utf8(self, file: OpenedFile, name: str) -> OpenedFile:
        marked = next((_BOMS[bom] for bom in _BOMS if file.head.startswith(bom)), "")
        encoding = marked or self._encoding or declared_encoding(file.head, name)
        if marked == "utf-8":
            file = replace(file, head=file.head[len(file.text.read(len(codecs.BOM_UTF8))) :])
        elif encoding not in ("", "utf-8", "utf-8-sig"):
            file = file.rewritten(as_utf8(chunks_of(file.text), encoding, name))
        return replace(file, had_bom=True) if marked else file

    def _within_limit(self, text: IO[bytes], stored: IO[bytes], source: Source) -> Iterator[bytes]:
        """Yields the unpacked text, and refuses it as soon as it has expanded too far."""
        on_disk, unpacked = Path(source.path).stat().st_size, 0
        for chunk in chunks_of(text):
            unpacked += len(chunk)
            check_expansion(source.name, packed=stored.tell(), unpacked=unpacked)
            if source.member:  # Packed twice: all members together are held to the archive's size.
                self._unpacked[source.path] += len(chunk)
                check_expansion(source.name, packed=on_disk, unpacked=self._unpacked[source.path])
            yield chunk

    def _stored(self, source: Source) -> IO[bytes]:
        if not source.member:
            return Path(source.path).open("rb")
        # Not seekable, since going back would decompress it again.
        chunks = self._tar_member(source) if source.offset else self._zip_member(source)
        return stream_of(_reporting_damage(chunks, source.name))

    def _tar_member(self, source: Source) -> Iterator[bytes]:
        if source.path not in self._tars:
            self._tars[source.path] = self.enter_context(decompressed(source.path))
        self._tars[source.path].seek(source.offset)
        yield from chunks_of(self._tars[source.path], source.size)

    def _zip_member(self, source: Source) -> Iterator[bytes]:
        if source.path not in self._zips:
            self._zips[source.path] = self.enter_context(ZipFile(source.path))
        archive = self._zips[source.path]
        if archive.getinfo(source.member).compress_type in BOUNDED_ZIP_METHODS:
            # RuntimeError is for a password, and ValueError for a garbled name.
            with suppress(RuntimeError, ValueError), archive.open(source.member) as member:
                yield from chunks_of(member)
                return
        cause = _("it is encrypted or packed in an unusual way. Unpack the zip first.")
        raise UnopenableFile(source.name, cause)


def _reporting_damage(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Covers only the reading. A reader's own errors, such as a full disk, are not the file's."""
    with reporting_damage(name):
        yield from chunks


def _with_head(text: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    head = text.read(HEAD_BYTES)
    if not text.seekable():
        return head, stream_of(chain([head], chunks_of(text)))
    text.seek(0)
    return head, text


def _refuse_archive(head: bytes, name: str) -> None:
    if is_tar(head) or is_zip(head) or head.startswith(_OTHER_ARCHIVES):
        raise UnopenableFile(name, _("this archive cannot be read as it is. Unpack it first."))


def _with_line_feeds(file: OpenedFile) -> OpenedFile:
    """Excel for Mac ends lines with a bare CR. Latin-1 lets every other byte through."""
    head = file.head
    if not _FIRST_LINE_ENDS_IN_CR.match(head) or head.count(b"\r") <= head.count(b"\n"):
        return file
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    texts = (newlines.decode(chunk.decode("latin-1")) for chunk in chunks_of(file.text))
    return file.rewritten(text.encode("latin-1") for text in texts)
