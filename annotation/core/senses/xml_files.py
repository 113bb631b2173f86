"""Parses XML whose entities may come from a DTD beside it, and from nowhere else."""

from pathlib import Path, PureWindowsPath
from typing import Any

from lxml import etree

from huwic_base.errors import BadFile
from huwic_base.files import xml
from huwic_base.files.text import check_size
from huwic_base.i18n import gettext as _

_UNDECLARED = ("ERR_UNDECLARED_ENTITY", "WAR_UNDECLARED_ENTITY")


class _SameFolder(etree.Resolver):
    """Answers every request itself, so that libxml2 never opens a file or an address."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def resolve(self, url: str, _public_id: str, context: Any) -> Any:  # type: ignore[override]
        beside = self._path.parent / PureWindowsPath(url).name
        if beside.suffix.lower() != ".dtd":
            cause = _("it asks for the contents of “{url}”. Only a DTD in its own folder is read.")
            raise BadFile(self._path.name, cause.format(url=url))
        # Many files name a DTD that they do not need.
        usable = beside.is_file() and beside.resolve().parent == self._path.resolve().parent
        return self.resolve_string(_read(beside) if usable else b" ", context, base_url=None)


def parse(path: Path) -> etree._Element:
    """The root element of the file. Raises `BadFile`, with the line, if it is not well formed."""
    parser = etree.XMLParser(
        load_dtd=True, resolve_entities=True, no_network=True, remove_comments=True
    )
    parser.resolvers.add(_SameFolder(path))
    try:
        return etree.fromstring(_read(path).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = xml.cause_of(error)
        if any(entry.type_name in _UNDECLARED for entry in parser.error_log):
            cause = _("{reason}. Put the DTD that defines it beside the file, or upload both.")
            cause = cause.format(reason=xml.reason_of(error))
        raise BadFile(path.name, cause, line=error.lineno) from None


def _read(path: Path) -> bytes:
    check_size(path.stat().st_size, path.name)
    return path.read_bytes()
