"""TEI with <w> and <pc>, streamed into CoNLL-U Plus so that one reader serves both."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from lxml import etree

from huwic_base.errors import BadFile
from huwic_base.i18n import gettext as _

COLUMNS = ("line", "form", "lemma", "upos", "feats", "xpos", "misc")

_Element = Any  # lxml's stubs lack slices, and allow bytes for every string
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PARAGRAPHS = {"p", "head", "lg", "ab", "item"}
_NOT_TEXT = {"teiHeader", "note", "fw", "del", "rdg", "standOff"}
# Within <choice>, these have a corrected twin.
_SUPERSEDED = {"sic", "orig", "abbr"}
_NO_SPACE = "SpaceAfter=No\n"
_UNKNOWN_SPACE = "_\n"


def as_table(chunks: Iterable[bytes], name: str, *, transcoded: bool) -> Iterator[bytes]:
    """Lines of `COLUMNS`. Elements are dropped once read, so a file of any size will do."""
    parser: Any = etree.XMLPullParser(
        events=("start",),
        tag=("{*}TEI", "{*}teiCorpus", "{*}text", "{*}body"),
        encoding="utf-8" if transcoded else None,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
        resolve_entities="internal",  # type: ignore[arg-type]
    )
    writer = _Writer()
    root = None
    try:
        for chunk in chunks:
            parser.feed(chunk)
            for _event, element in parser.read_events():
                root = element.getroottree().getroot() if root is None else root
            if root is not None:
                writer.take_finished(root)
            yield writer.flush()
        writer.write(parser.close())
        yield writer.flush()
    except etree.XMLSyntaxError as error:
        cause = _("this is not well-formed XML: {reason}.").format(reason=error.msg)
        raise BadFile(name, cause, line=error.lineno or None) from None


@lru_cache(maxsize=1024)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


class _Writer:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._begun: list[_Element] = []
        """Elements whose first children have been written and dropped."""

    def flush(self) -> bytes:
        text, self._pieces = "".join(self._pieces), []
        return text.encode()

    def take_finished(self, element: _Element) -> None:
        """Writes and drops what the parser is done with: all but the last child, at each level."""
        name = _local(element.tag)
        if not len(element) or name in _NOT_TEXT or name in ("s", "w", "pc", "choice"):
            return
        if element not in self._begun:
            self._begin(element, name)
            self._begun.append(element)
        self._write_all(element[:-1])
        del element[:-1]
        self.take_finished(element[-1])

    def write(self, element: _Element) -> None:
        name = _local(element.tag)
        if name in _NOT_TEXT:
            return
        if element in self._begun:
            self._begun.remove(element)
        else:
            self._begin(element, name)
        if name == "choice":
            twins = [child for child in element if _local(child.tag) not in _SUPERSEDED]
            self._write_all((twins or list(element))[:1])
        else:
            self._write_all(element)
        if name == "s" or name in _PARAGRAPHS:
            self._pieces.append("\n")

    def _begin(self, element: _Element, name: str) -> None:
        if name == "s":
            self._pieces.append("\n")
        elif name in _PARAGRAPHS:
            self._pieces.append("# newpar\n")
        elif name == "TEI":
            title = " ".join(element.get(_XML_ID, "").split())
            self._pieces.append(f"# newdoc id = {title}\n" if title else "# newdoc\n")

    def _write_all(self, elements: Iterable[_Element]) -> None:
        """The one loop that runs for every token."""
        pieces = self._pieces
        for element in elements:
            name = _local(element.tag)
            if name != "w" and name != "pc":
                self.write(element)
                continue
            form = _inner_text(element) if len(element) else element.text
            if not form or form.isspace():
                continue
            get = dict(element.items()).get
            join = get("join")
            if join in ("left", "both") and pieces and pieces[-1] == _UNKNOWN_SPACE:
                pieces[-1] = _NO_SPACE
            pos = get("pos") or ("PUNCT" if name == "pc" else "")
            msd = get("msd") or "_"
            if msd.startswith("UPosTag="):
                pos, _bar, msd = msd.removeprefix("UPosTag=").partition("|")
            cells = (form.strip(), get("lemma", "_"), pos, msd if "=" in msd else "_")
            own = msd if msd != "_" and "=" not in msd else get("ana") or pos
            line = "\t".join(cells)
            if line.count("\t") != 3 or "\n" in line:
                line = "\t".join(" ".join(cell.split()) for cell in cells)
            pieces.append(f"{element.sourceline}\t{line}\t{own}\t")
            pieces.append(_NO_SPACE if join in ("right", "both") else _UNKNOWN_SPACE)


def _inner_text(element: _Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        if _local(child.tag) == "lb" and child.get("break") == "no":
            pieces = ["".join(pieces).rstrip(), (child.tail or "").lstrip()]
            continue
        if _local(child.tag) not in _NOT_TEXT:
            pieces.append(_inner_text(child))
        pieces.append(child.tail or "")
    return "".join(pieces)
