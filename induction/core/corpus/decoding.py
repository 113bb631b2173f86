"""Turns text in other encodings into UTF-8, and refuses what that would garble."""

import codecs
import re
from collections.abc import Iterable, Iterator

from huwic_base.errors import BadFile, BadInput
from huwic_base.i18n import gettext as _
from induction.core.corpus.options import codec_named

_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']((?!(?i:utf-16))[\w-]+)""")
_COMMON_IN_UTF8 = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
"""Accented letters, dashes and quotation marks. In older encodings these bytes are nonsense."""


def declared_encoding(head: bytes, name: str) -> str:
    """What an XML declaration names, or "". One that reads as ASCII cannot truly say UTF-16."""
    declaration = _XML_DECLARATION.match(head)
    try:
        return codec_named(declaration[1].decode()) if declaration else ""
    except BadInput as error:
        raise BadFile(name, str(error), line=1) from None


def as_utf8(chunks: Iterable[bytes], encoding: str, name: str) -> Iterator[bytes]:
    """The chunks in UTF-8. Raises `BadFile`, with the line, where they are not in `encoding`."""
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


def encoding_message(error: UnicodeDecodeError, encoding: str) -> str:
    """What to tell a user whose file has a byte that is not in its encoding."""
    cause = _(
        "the byte 0x{byte:02X} is not {encoding}. Name the file’s encoding; "
        "older Hungarian corpora are often in iso-8859-2 or windows-1250."
    )
    return cause.format(byte=error.object[error.start], encoding=encoding.upper())
