"""How far a packed file may expand. Text packs to about a tenth, and seldom below a thirtieth."""

from zipfile import ZIP_DEFLATED, ZIP_STORED

from huwic_base.errors import TooLarge
from huwic_base.i18n import gettext as _

MAX_EXPANSION = 200
ALWAYS_ALLOWED_BYTES = 8 << 20
BOUNDED_ZIP_METHODS = frozenset({ZIP_STORED, ZIP_DEFLATED})
"""With other methods, `zipfile` unpacks a whole block at once, whatever size is declared."""


def is_zip(head: bytes) -> bool:
    """Whether a file begins like a zip archive. XLSX workbooks do."""
    return head.startswith(b"PK\x03\x04")


def check_expansion(file: str, *, packed: int, unpacked: int) -> None:
    if unpacked > max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * packed):
        message = _(
            "{file} unpacks to more than {limit} times its size. "
            "If it is what you meant to add, save its text unpacked."
        )
        raise TooLarge(message.format(file=file, limit=MAX_EXPANSION))
