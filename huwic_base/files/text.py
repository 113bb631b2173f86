"""The text of a file that is small enough to be read whole."""

import re

from huwic_base.errors import BadFile, TooLarge
from huwic_base.i18n import gettext as _

MAX_BYTES = 200 * 2**20
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def decode(data: bytes, file: str) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows' Central European code page."""
    from charset_normalizer import from_bytes

    check_size(len(data), file)
    # A few words are too little to judge by how they look, and valid UTF-8 is no accident.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1250"], threshold=1)
    match = max(matches, key=lambda each: each.encoding == "utf_8", default=None)
    if match is None or "\0" in (text := str(match)):
        raise BadFile(file, _("this is neither text nor XLSX. Save it as UTF-8 text or XLSX."))
    return text.replace("\n\ufeff", "\n")  # Files that were joined each bring their BOM.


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
