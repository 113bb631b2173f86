"""A whole inventory as a value, and as JSON."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from huwic_base.errors import BadFile, Refused
from huwic_base.files.text import json_too_deep
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.review.appraisals import Appraisal
from induction.core.review.edits.base import word_keys
from induction.core.review.entries import Entry, Text, Value, Word, explain_error, validate_entry
from induction.core.review.history import HistoryStep

VERSION = 2


class InventoryDocument(Value, frozen=True):
    version: int
    language: Text
    """Empty where the file does not say."""
    adjectives: tuple[Entry, ...]
    vague_nouns: tuple[Word, ...] | None = None
    appraisals: dict[str, Appraisal] = {}
    """Of the adjectives that came from a run."""
    histories: dict[str, tuple[HistoryStep, ...]] = {}
    """Of the adjectives that were edited. Only JSON holds them."""


class _Versioned(msgspec.Struct):
    version: int


def write_json(document: InventoryDocument) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def read_json(text: str, file: str) -> InventoryDocument:
    try:
        check_version(msgspec.json.decode(text, type=_Versioned).version, file)
        document = msgspec.json.decode(text, type=InventoryDocument)
    except RecursionError:
        raise BadFile(file, f"{json_too_deep()}.") from None
    except msgspec.DecodeError as error:
        raise BadFile(
            file, _("this is not an inventory: {cause}.").format(cause=explain_error(error))
        ) from None
    return validate_document(_keyed(document), file)


def _keyed(document: InventoryDocument) -> InventoryDocument:
    """A script may have left capitals or decomposed accents, with which no corpus knows a word."""
    appraisals = {
        word_key(adjective): replace(each, noun_classes=tuple(map(word_keys, each.noun_classes)))
        for adjective, each in document.appraisals.items()
    }
    return replace(
        document,
        adjectives=tuple(map(_keyed_entry, document.adjectives)),
        vague_nouns=document.vague_nouns and word_keys(document.vague_nouns),
        appraisals=appraisals,
        histories={word_key(adjective): steps for adjective, steps in document.histories.items()},
    )


def _keyed_entry(entry: Entry) -> Entry:
    senses = (
        replace(
            each,
            near_synonyms=word_keys(each.near_synonyms),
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


def check_version(version: int, file: str) -> None:
    if version > VERSION:
        raise BadFile(file, _("a newer version of HuWiC Workbench wrote this file. Upgrade."))


def validate_document(document: InventoryDocument, file: str) -> InventoryDocument:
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
