"""The JSON format, which holds everything, the histories too."""

import re

import msgspec
from msgspec.structs import replace

from huwic_base.errors import BadFile
from huwic_base.files.text import json_too_deep
from huwic_base.files.versions import check_version
from huwic_base.i18n import gettext as _
from huwic_base.i18n import gettext_noop
from huwic_base.words import word_key
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.entries import Entry
from induction.core.review.formats.base import InventoryFile, InventoryFormat
from induction.core.review.values import explain_error, word_keys


class _Versioned(msgspec.Struct):
    version: int


def _write(document: InventoryDocument) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _read(file: InventoryFile) -> InventoryDocument:
    try:
        check_version(file.name, msgspec.json.decode(file.utf8, type=_Versioned).version, VERSION)
        document = msgspec.json.decode(file.utf8, type=InventoryDocument)
        for word in document.histories:
            _check_history(document, word)
    except RecursionError:
        raise BadFile(file.name, f"{json_too_deep()}.") from None
    except msgspec.DecodeError as error:
        cause = _("this is not an inventory: {cause}.").format(cause=explain_error(error))
        raise BadFile(file.name, cause) from None
    return _normalise(document)


def _check_history(document: InventoryDocument, word: str) -> None:
    try:
        document.history_of(word)
    except msgspec.DecodeError as error:
        cause, _at, path = str(error).partition(" - at `$")
        place = f"$.histories.{word}{path.removesuffix('`')}"
        raise msgspec.DecodeError(f"{cause} - at `{place}`") from None


def _normalise(document: InventoryDocument) -> InventoryDocument:
    """Puts words in lower case and NFC, as corpora have them. A script may not have done so."""
    appraisals = {
        word_key(adjective): replace(each, noun_classes=tuple(map(word_keys, each.noun_classes)))
        for adjective, each in document.appraisals.items()
    }
    return replace(
        document,
        adjectives=tuple(map(_normalise_entry, document.adjectives)),
        vague_nouns=document.vague_nouns and word_keys(document.vague_nouns),
        appraisals=appraisals,
        histories={word_key(adjective): steps for adjective, steps in document.histories.items()},
        spellings=tuple(
            replace(
                each,
                spelling=word_key(each.spelling),
                same_as=each.same_as and word_key(each.same_as),
            )
            for each in document.spellings
        ),
    )


def _normalise_entry(entry: Entry) -> Entry:
    senses = (
        replace(
            each,
            words=word_keys(each.words),
            nouns=word_keys(each.nouns),
            dropped=word_keys(each.dropped),
        )
        for each in entry.senses
    )
    counter_examples = (
        replace(each, near_synonym=word_key(each.near_synonym), noun=word_key(each.noun))
        for each in entry.counter_examples
    )
    return replace(
        entry,
        adjective=word_key(entry.adjective),
        senses=tuple(senses),
        counter_examples=tuple(counter_examples),
        marks=tuple(replace(each, noun=word_key(each.noun)) for each in entry.marks),
    )


JSON = InventoryFormat(
    suffix="json",
    media_type="application/json; charset=utf-8",
    title="JSON",
    description=gettext_noop("The same and the history of edits, for scripts or another server."),
    recognises=lambda file: bool(re.match(rb"\s*[{\[]", file.utf8)),
    read=_read,
    write=_write,
    has_appraisals=True,
    has_histories=True,
    max_bytes=2 * 2**30,
)
