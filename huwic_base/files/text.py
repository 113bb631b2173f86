"""The text of a file that is small enough to be read whole."""

import re
from pathlib import Path

from huwic_base.errors import BadFile, TooLarge
from huwic_base.i18n import gettext as _

MAX_BYTES = 200 * 2**20
DEFAULT_LANGUAGE = "hu"

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FROM_ACCENT = re.compile(rb"[\x80-\xff][^\t,;|\r\n]*")
"""A cell from its first byte beyond ASCII."""
_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru uk",
    "cp1252": "af ca da de en es eu fi fr ga gl id is it nb nl nn no pt sv",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
}
"""The languages whose text Windows saves in each code page."""


def decode(data: bytes, file: str, language: str) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows' code page for the language."""
    from charset_normalizer import from_bytes

    check_size(len(data), file)
    # The library judges samples by how tidy they look, and so lets a code page garble UTF-8.
    code_pages = [] if _has_utf8_cell(data) else _code_pages_of(language)
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", *code_pages]).best()
    if match is None or "\0" in (text := str(match)):
        raise _not_text(data, file)
    return text.replace("\n\ufeff", "\n")  # Files that were joined each bring their BOM.


def _code_pages_of(language: str) -> list[str]:
    code = language.partition("-")[0]
    return [page for page, languages in _CODE_PAGES.items() if code in languages.split()]


def _has_utf8_cell(data: bytes) -> bool:
    """Whether a cell has accents, and all of them are valid UTF-8."""
    return any(
        cell[0].decode(errors="ignore").encode() == cell[0] for cell in _FROM_ACCENT.finditer(data)
    )


def _not_text(data: bytes, file: str) -> BadFile:
    if b"\0" in data or not _has_utf8_cell(data):
        cause = _(
            "this is neither text nor XLSX, or its encoding is unclear. "
            "Save it as UTF-8 text or XLSX."
        )
        return BadFile(file, cause)
    cause = _("the file mixes encodings: this line is not UTF-8. Save all its parts as UTF-8.")
    valid_start = data.decode(errors="replace").partition("\ufffd")[0]
    return BadFile(file, cause, line=valid_start.count("\n") + 1)


def check_is_file(path: Path) -> None:
    if not path.is_file():
        raise BadFile(str(path), _("there is no such file."))


def check_size(size: int, file: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        message = _("{file} holds more than {limit} MB. Split it into smaller files.")
        raise TooLarge(message.format(file=file, limit=limit // 2**20))


def json_too_deep() -> str:
    """What a `RecursionError` from a JSON decoder means."""
    return _("its values are nested more than about 1,000 deep")


def fit_for_xml(text: str) -> str:
    """The text with a space in place of each character that XML forbids."""
    return _NOT_IN_XML.sub(" ", text)
