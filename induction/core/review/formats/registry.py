"""All formats, and the choice of one by name or by a file's content."""

from huwic_base.errors import BadInput
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.review.documents import InventoryDocument, validate_document
from induction.core.review.entries import NOBODY, Attribution
from induction.core.review.formats import cliques, json_document, spreadsheets
from induction.core.review.formats.base import InventoryFile, InventoryFormat

FORMATS = {
    each.suffix: each
    for each in (
        spreadsheets.XLSX,
        json_document.JSON,
        spreadsheets.CSV,
        cliques.TXT,  # Last, because it takes any text.
    )
}
MAX_FILE_BYTES = max(each.max_bytes for each in FORMATS.values())


def format_named(suffix: str) -> InventoryFormat:
    """The format with this suffix. Raises `BadInput` if there is none."""
    if suffix not in FORMATS:
        message = _("There is no format “{suffix}”. Choose from: {known}.")
        raise BadInput(message.format(suffix=suffix, known=", ".join(FORMATS)), field="as")
    return FORMATS[suffix]


def read_inventory(
    data: bytes,
    name: str,
    importer: Attribution = NOBODY,
    progress: Progress = SILENT,
    language: str = DEFAULT_LANGUAGE,
) -> InventoryDocument:
    """The inventory in a file's bytes, by the first format that recognises it, or `BadFile`."""
    file = InventoryFile(data, name, importer, progress, language)
    file_format = next(each for each in FORMATS.values() if each.recognises(file))
    return validate_document(file_format.read(file), name)
