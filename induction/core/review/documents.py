"""A whole inventory as one value, which every format reads into and writes from."""

from collections import Counter

from huwic_base.errors import BadFile, Refused
from huwic_base.i18n import gettext as _
from induction.core.review.appraisals import Appraisal
from induction.core.review.entries import Entry, validate_entry
from induction.core.review.history import HistoryStep
from induction.core.review.values import Text, Value, Word

VERSION = 2


class InventoryDocument(Value, frozen=True):
    """An inventory's entries with their settings. Its fields are the keys of the JSON format."""

    version: int
    language: Text
    """Empty where the file does not say."""
    adjectives: tuple[Entry, ...]
    vague_nouns: tuple[Word, ...] | None = None
    appraisals: dict[str, Appraisal] = {}
    """By adjective, for those that came from a run."""
    histories: dict[str, tuple[HistoryStep, ...]] = {}
    """By adjective, for those that were edited."""


def check_version(version: int, file: str) -> None:
    """Raises `BadFile`, naming `file`, if the version is newer than this program reads."""
    if version > VERSION:
        raise BadFile(file, _("a newer version of HuWiC Workbench wrote this file. Upgrade."))


def validate_document(document: InventoryDocument, file: str) -> InventoryDocument:
    """The document itself, if its entries are valid and distinct. Raises `BadFile` otherwise."""
    if not document.adjectives:
        raise BadFile(file, _("there is no adjective in this file."))
    [(adjective, times)] = Counter(e.adjective for e in document.adjectives).most_common(1)
    if times > 1:
        raise BadFile(file, _("“{adjective}” is listed twice.").format(adjective=adjective))
    try:
        for entry in document.adjectives:
            validate_entry(entry)
    except Refused as error:
        raise BadFile(file, str(error)) from None
    return document
