"""Opens a source as a stream of UTF-8, however it was packed, encoded and cut into lines."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import IO, Self
from zipfile import ZipFile

from huwic_base.errors import BadFile, BadInput, UnopenableFile
from huwic_base.files.archives import BOUNDED_ZIP_METHODS, check_expansion, is_zip
from huwic_base.i18n import gettext as _
from induction.core.corpus.options import codec_named
from induction.core.corpus.sources import Source, decompressed, decompressor_for, reporting_damage
from induction.core.corpus.streams import chunks_of, stream_of
from induction.core.corpus.tars import is_tar

HEAD_BYTES = 1 << 18
"""Enough for one line of a file of vectors with the most dimensions."""

_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']((?!(?i:utf-16))[\w-]+)""")
_OTHER_ARCHIVES = (b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd")  # the last is Zstandard
_COMMON_IN_UTF8 = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
"""Accented letters, dashes and quotation marks. In older encodings these bytes are nonsense."""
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
        self._archives: dict[str, ZipFile] = {}
        self._tars: dict[str, IO[bytes]] = {}
        self._unpacked: Counter[str] = Counter()

    @contextmanager
    def open(self, source: Source) -> Iterator[OpenedFile]:
        """Gives the source unpacked and decoded. Raises `BadFile` if it cannot be read."""
        with reporting_damage(source.name), self._stored(source) as stored:
            file = OpenedFile(*_with_head(stored), stored)
            if decompress := decompressor_for(file.head):
                file = file.rewritten(self._within_limit(decompress(file.text), stored, source))
            _refuse_archive(file.head, source.name)
            yield _with_line_feeds(self._in_utf8(file, source.name))

    def _in_utf8(self, file: OpenedFile, name: str) -> OpenedFile:
        marked = next((_BOMS[bom] for bom in _BOMS if file.head.startswith(bom)), "")
        encoding = marked or self._encoding or _declared_encoding(file.head, name)
        if marked == "utf-8":
            file = replace(file, head=file.head[len(file.text.read(len(codecs.BOM_UTF8))) :])
        elif encoding not in ("", "utf-8", "utf-8-sig"):
            file = file.rewritten(_as_utf8(chunks_of(file.text), encoding, name))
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
        if source.offset:
            if source.path not in self._tars:
                self._tars[source.path] = self.enter_context(decompressed(source.path))
            self._tars[source.path].seek(source.offset)
            # Not seekable, since going back would decompress the archive from its start.
            return stream_of(chunks_of(self._tars[source.path], source.size))
        if source.path not in self._archives:
            self._archives[source.path] = self.enter_context(ZipFile(source.path))
        archive = self._archives[source.path]
        if archive.getinfo(source.member).compress_type in BOUNDED_ZIP_METHODS:
            with suppress(RuntimeError, ValueError):  # a password, or a garbled name
                return archive.open(source.member)
        cause = _("it is encrypted or packed in an unusual way. Unpack the zip first.")
        raise UnopenableFile(source.name, cause)


def encoding_message(error: UnicodeDecodeError, encoding: str) -> str:
    """What to tell a user whose file has a byte that is not in its encoding."""
    cause = _(
        "the byte 0x{byte:02X} is not {encoding}. Name the file’s encoding; "
        "older Hungarian corpora are often in iso-8859-2 or windows-1250."
    )
    return cause.format(byte=error.object[error.start], encoding=encoding.upper())


def _with_head(text: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    head = text.read(HEAD_BYTES)
    if not text.seekable():
        return head, stream_of(chain([head], chunks_of(text)))
    text.seek(0)
    return head, text


def _refuse_archive(head: bytes, name: str) -> None:
    if is_tar(head) or is_zip(head) or head.startswith(_OTHER_ARCHIVES):
        raise UnopenableFile(name, _("this archive cannot be read as it is. Unpack it first."))


def _declared_encoding(head: bytes, name: str) -> str:
    """A file whose declaration can be read as ASCII is not in UTF-16, whatever it says."""
    declaration = _XML_DECLARATION.match(head)
    try:
        return codec_named(declaration[1].decode()) if declaration else ""
    except BadInput as error:
        raise BadFile(name, str(error), line=1) from None


def _as_utf8(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    try:
        for chunk in chunks:
            _refuse_utf8(chunk, encoding, name, line)
            text = decoder.decode(chunk)
            line += text.count("\n")
            yield text.encode()
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise BadFile(name, encoding_message(error, encoding), line=line) from None
    except UnicodeError as error:
        raise BadFile(name, f"{error}.") from None


def _refuse_utf8(chunk: bytes, encoding: str, name: str, line: int) -> None:
    """Raises `BadFile` if all or much of the text is UTF-8. A few garbled words are let through."""
    if chunk.isascii() or b"\0" in chunk:  # UTF-16 has NULs, and any pair of bytes.
        return
    not_utf8 = len(chunk) - len(chunk.decode(errors="ignore").encode())
    signs = [found.start() for found in _COMMON_IN_UTF8.finditer(chunk)]
    if not_utf8 <= 10 * len(signs):
        cause = _(
            "this is UTF-8, and reading it as {encoding} would garble it. "
            "Convert the rest of the text to UTF-8, and name no encoding."
        )
        place = line + chunk.count(b"\n", 0, signs[0]) if signs else None
        raise BadFile(name, cause.format(encoding=encoding.upper()), line=place)


def _with_line_feeds(file: OpenedFile) -> OpenedFile:
    """Excel for Mac ends lines with a bare CR. Latin-1 lets every other byte through."""
    head = file.head
    if not _FIRST_LINE_ENDS_IN_CR.match(head) or head.count(b"\r") <= head.count(b"\n"):
        return file
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    texts = (newlines.decode(chunk.decode("latin-1")) for chunk in chunks_of(file.text))
    return file.rewritten(text.encode("latin-1") for text in texts)
