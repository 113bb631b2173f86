"""A whole inventory as a value, and as JSON."""

from collections import Counter

import msgspec

from huwic_base.errors import BadFile, Refused
from huwic_base.i18n import gettext as _
from induction.core.review.appraisals import Appraisal
from induction.core.review.entries import Entry, Text, Value, Word, cause_of, checked

VERSION = 1


class Document(Value, frozen=True):
    version: int
    language: Text
    """Empty where the file does not say."""
    adjectives: tuple[Entry, ...]
    vague_nouns: tuple[Word, ...] | None = None
    appraisals: dict[str, Appraisal] = {}
    """Of the adjectives that came from a run."""


class _Versioned(msgspec.Struct):
    version: int


def write_json(document: Document) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def read_json(text: str, file: str) -> Document:
    try:
        check_version(msgspec.json.decode(text, type=_Versioned).version, file)
        document = msgspec.json.decode(text, type=Document)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(
            file, _("this is not an inventory: {cause}.").format(cause=cause_of(error))
        ) from None
    return checked_document(document, file)


def check_version(version: int, file: str) -> None:
    if version > VERSION:
        raise BadFile(file, _("a newer version of HuWiC Workbench wrote this file. Upgrade."))


def checked_document(document: Document, file: str) -> Document:
    if not document.adjectives:
        raise BadFile(file, _("there is no adjective in this file."))
    [(adjective, times)] = Counter(e.adjective for e in document.adjectives).most_common(1)
    if times > 1:
        raise BadFile(file, _("“{adjective}” is listed twice.").format(adjective=adjective))
    try:
        for entry in document.adjectives:
            checked(entry)
    except Refused as error:
        raise BadFile(file, str(error)) from None
    return document
