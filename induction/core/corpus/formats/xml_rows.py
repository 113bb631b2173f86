"""Turns a TEI file into rows, each a tag with the text that follows it.

Taking each element from lxml would make an import over twice as slow (docs/performance.md). So
lxml only checks the XML. Then every "<" is known to begin markup, and can be made the end of a row.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from lxml import etree
from numpy.typing import NDArray

from huwic_base.errors import BadFile
from huwic_base.files import xml
from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress

LINE_END = b"\v"
"""What the file's own line ends become: white space that XML forbids."""

_INTO_ROWS = bytes.maketrans(b"<\n\r\t", b"\n" + LINE_END + b"  ")
_MAX_TAG_BYTES = 1 << 16
_NOT_TEXT = (b"teiHeader", b"note", b"fw", b"del", b"rdg", b"standOff", b"desc", b"fs", b"span")
_SUPERSEDED_IN_CHOICE = (b"sic", b"orig", b"abbr")
_WORD_END = re.compile(rb"</(?:[\w.-]+:)?w\s*>")
_SPECIAL = re.compile(
    rb"""<(?![wsp][ >]|/[wsp]>)(?:
        !--.*?--> | \?.*?\?> | !\[CDATA\[(?P<cdata>.*?)\]\]>
        | !DOCTYPE[^\[>]*(?:\[(?P<declarations>.*?)\]\s*)?>
        | (?P<unfinished>[!?])
        | /?(?:[\w.-]+:)?(?P<name>%s)(?=[\s/>])(?:[^>"']|"[^"]*"|'[^']*')*>
    )"""
    % b"|".join([*_NOT_TEXT, *_SUPERSEDED_IN_CHOICE, b"choice"]),
    re.DOTALL | re.VERBOSE,
)


def as_rows(chunks: Iterable[bytes], name: str, progress: Progress) -> Iterator[bytes]:
    """Yields UTF-8 XML as rows. Of comments, the header and notes, only the line ends are kept."""
    checker = xml.checker("utf-8")
    markup_filter = _MarkupFilter(name)
    try:
        for chunk in chunks:
            checker.feed(chunk)
            yield markup_filter.feed(chunk).translate(_INTO_ROWS)
        checker.close()
    except etree.XMLSyntaxError as error:
        raise BadFile(name, xml.cause_of(error), line=error.lineno or None) from None
    yield markup_filter.held.translate(_INTO_ROWS)
    if markup_filter.hidden_words:
        message = _("Words left out of {file}, in its header, notes and variants: {count}.")
        progress.log(message.format(file=name, count=markup_filter.hidden_words))


def _depths(markup: bytes) -> NDArray[np.int64]:
    """How many elements are open at the start, and after each tag's beginning or "/>".

    >>> _depths(b"<p><w>a</w><lb/>").tolist()
    [0, 1, 2, 1, 2, 1]
    """
    codes = np.frombuffer(markup, np.uint8)
    opens, slashes, closes = (codes == code for code in b"</>")
    places = np.flatnonzero(opens[:-1] | (slashes[:-1] & closes[1:]))
    return np.cumsum(np.append(0, np.where(slashes[places] | slashes[places + 1], -1, 1)))


class _MarkupFilter:
    """Removes what is not running text from a stream of XML, a chunk at a time."""

    def __init__(self, name: str) -> None:
        self.held = b""
        """Markup that the next chunk may have to complete."""
        self.hidden_words = 0
        self._name = name
        self._passed: list[bytes] = []
        self._hidden = self._choices = self._depth = 0

    def feed(self, chunk: bytes) -> bytes:
        text, kept, done = self.held + chunk, [], 0
        end = text.rfind(b"<", -_MAX_TAG_BYTES)
        end = len(text) if end < 0 else end
        for special in _SPECIAL.finditer(text):
            if special["unfinished"]:
                end = special.start()
                break
            kept += [self._shown(text[done : special.start()]), self._in_place_of(special)]
            done = special.end()
        end = max(end, done)
        self.held = text[end:]
        kept.append(self._shown(text[done:end]))
        self._check_limits()
        return b"".join(kept)

    def _check_limits(self) -> None:
        """libxml2 applies its own late or never to a stream of which it builds no tree."""
        depths = self._depth + _depths(b"".join(self._passed))
        self._depth = int(depths[-1])
        self._passed.clear()
        if depths.max() > xml.MAX_DEPTH:
            raise BadFile(self._name, xml.too_deep())
        if len(self.held) > xml.MAX_TEXT_MEGABYTES << 20:
            raise BadFile(self._name, xml.too_long())

    def _shown(self, text: bytes) -> bytes:
        self._passed.append(text)
        if not self._hidden:
            return text
        self.hidden_words += len(_WORD_END.findall(text))
        return b"\n" * text.count(b"\n")

    def _in_place_of(self, special: re.Match[bytes]) -> bytes:
        if special["cdata"]:
            return self._shown(special["cdata"].replace(b"&", b"&amp;").replace(b"<", b"&lt;"))
        if b"<!ENTITY" in (special["declarations"] or b""):
            cause = _("it declares entities. Expand them first, as with xmllint --noent --dropdtd.")
            raise BadFile(self._name, cause)
        markup, name = special[0], special["name"]
        step = -1 if markup.startswith(b"</") else 0 if markup.endswith(b"/>") else 1
        self._depth += step if name else 0
        if name == b"choice":
            self._choices += step
        elif name in _NOT_TEXT or (name and self._choices):
            self._hidden += step
        return b"\n" * markup.count(b"\n")
