"""Reading an inventory from a table or a workbook. Only the sheet of senses is required."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from huwic_base.files.cells import keyword
from huwic_base.files.tables import Row
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.word_classes import WordClass
from induction.core.review.appraisals import Appraisal
from induction.core.review.documents import VERSION, InventoryDocument, check_version
from induction.core.review.entries import (
    Attribution,
    CounterExample,
    Entry,
    EntryComment,
    Sense,
    SenseState,
    UsageMark,
    WordClassRuling,
    next_id,
)
from induction.core.review.formats.base import InventoryFile
from induction.core.review.spellings import SpellingRuling
from induction.core.review.values import Value, clean_text, explain_error, unique, word_keys

SENSE_COLUMNS = ("adjective", "members", "nouns")
_WORD = re.compile(r'\s*(?:"((?:[^"]|"")+)"|([^,;\t\r\n]+))')
_YES = {"yes", "true", "1", "igen", "igaz"}
_NO = {"no", "false", "0", "nem", "hamis"}
_Read = TypeVar("_Read", bound=Value)


def read_spreadsheet(file: InventoryFile) -> InventoryDocument:
    """The inventory in the file's tables, each of which is found by its columns."""
    table, language, pos, vague_nouns = file.table, "", "", None
    for row in table.find(["version", "language", "vague nouns"]) or ():
        check_version(_number(row, "version"), table.file)
        language, pos, vague_nouns = row["language"], row["pos"], _words(row, "vague nouns")

    senses = _read_senses(table.rows(SENSE_COLUMNS))

    def rows_by_adjective(*columns: str) -> dict[str, list[Row]]:
        rows = defaultdict(list)
        for row in table.find(["adjective", *columns]) or ():
            if word_key(row["adjective"]) not in senses:
                cause = _("“{adjective}” is not on the sheet of senses.")
                raise row.error(cause.format(adjective=row["adjective"]))
            rows[word_key(row["adjective"])].append(row)
        return rows

    counter_examples = rows_by_adjective("member", "noun", "phrase")
    marks = rows_by_adjective("good", "document", "number")
    comments = rows_by_adjective("number", "comment")
    rulings = rows_by_adjective("class", "set aside")
    entries = (
        Entry(
            adjective,
            own,
            tuple(map(_counter_example, counter_examples[adjective])),
            tuple(sorted(map(_mark, marks[adjective]), key=lambda mark: mark.id)),
            tuple(map(_comment, comments[adjective])),
            next(map(_ruling, rulings[adjective]), None),
        )
        for adjective, own in senses.items()
    )
    classes = rows_by_adjective("noun class")
    appraisals = {
        adjective: _appraisal(rows[0], classes[adjective])
        for adjective, rows in rows_by_adjective("method", "rank", "confidence").items()
    }
    spellings = tuple(map(_spelling, table.find(["spelling", "same as"]) or ()))
    return InventoryDocument(
        VERSION, language, tuple(entries), vague_nouns, appraisals, spellings=spellings, pos=pos
    )


def _read_senses(rows: Iterable[Row]) -> dict[str, tuple[Sense, ...]]:
    """Rows with the same sense number are one sense. A row without a number is a new one."""
    numbered: dict[str, dict[int, Sense]] = {}
    unnumbered = defaultdict(list)
    for row in rows:
        if not row["adjective"]:
            raise row.error(_("the adjective is missing. Fill it in on every row."))
        adjective = _converted(row, Entry, adjective=word_key(row["adjective"])).adjective
        senses = numbered.setdefault(adjective, {})
        described = row["members"] or row["nouns"] or row["gloss"]
        if row["sense"] and not described:
            raise row.error(_("this sense has no near-synonyms, nouns or gloss."))
        if row["sense"]:
            sense = _sense(row, adjective, _number(row, "sense"))
            senses[sense.id] = _merge_rows(senses.get(sense.id, sense), sense, row)
        elif described:
            unnumbered[adjective].append(row)
    for adjective, senses in numbered.items():
        for number, row in enumerate(unnumbered[adjective], next_id(senses.values())):
            senses[number] = _sense(row, adjective, number)
    return {
        adjective: tuple(senses[number] for number in sorted(senses))
        for adjective, senses in numbered.items()
    }


def _sense(row: Row, adjective: str, number: int) -> Sense:
    return _converted(
        row,
        Sense,
        id=number,
        members=unique([*_words(row, "members"), adjective]),
        nouns=_words(row, "nouns"),
        dropped=_words(row, "dropped"),
        state=_choice(row, "state", SenseState) if row["state"] else SenseState.OPEN,
        gloss=clean_text(row["gloss"]),
        reason=clean_text(row["reason"]),
        origin=row["origin"],
        decided=_attribution(row),
    )


def _merge_rows(first: Sense, more: Sense, row: Row) -> Sense:
    if replace(more, nouns=first.nouns, dropped=first.dropped) != first:
        cause = _("an earlier row describes sense {id} differently. Give this one its own number.")
        raise row.error(cause.format(id=first.id))
    nouns, dropped = unique(first.nouns + more.nouns), unique(first.dropped + more.dropped)
    return replace(first, nouns=nouns, dropped=dropped)


def _counter_example(row: Row) -> CounterExample:
    return _converted(
        row,
        CounterExample,
        id=_number(row, "number"),
        member=word_key(row["member"]),
        noun=word_key(row["noun"]),
        phrase=clean_text(row["phrase"]),
        source=clean_text(row["source"]),
        signed=_attribution(row),
    )


def _mark(row: Row) -> UsageMark:
    return _converted(
        row,
        UsageMark,
        corpus=row["corpus"],
        document=row["document"],
        number=_number(row, "number"),
        noun=word_key(row["noun"]),
        good=_flag(row, "good"),
        text=clean_text(row["sentence"]),
        signed=_attribution(row),
    )


def _comment(row: Row) -> EntryComment:
    number, text = _number(row, "number"), clean_text(row["comment"])
    return _converted(row, EntryComment, id=number, text=text, signed=_attribution(row))


def _ruling(row: Row) -> WordClassRuling:
    word_class, set_aside = _choice(row, "class", WordClass), _flag(row, "set aside")
    return _converted(
        row, WordClassRuling, word_class=word_class, set_aside=set_aside, signed=_attribution(row)
    )


def _spelling(row: Row) -> SpellingRuling:
    return _converted(
        row,
        SpellingRuling,
        spelling=word_key(row["spelling"]),
        same_as=word_key(row["same as"]) or None,
        signed=_attribution(row),
    )


def _appraisal(row: Row, classes: Iterable[Row]) -> Appraisal:
    try:
        confidence = msgspec.json.decode(row["confidence"].replace(",", ".") or "null")
        pairs = msgspec.json.decode(row["pairs"] or "[]")
    except (msgspec.DecodeError, RecursionError) as error:
        raise row.error(f"{explain_error(error)}.") from None
    return _converted(
        row,
        Appraisal,
        method=keyword(row["method"]),
        rank=_number(row, "rank") if row["rank"] else None,
        confidence=confidence,
        pairs=pairs,
        noun_classes=[_words(each, "noun class") for each in classes],
    )


def _converted(row: Row, kind: type[_Read], **fields: object) -> _Read:
    """A value from fields under their stored names. An error names the row."""
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise row.error(f"{explain_error(error)}.") from None


def _attribution(row: Row) -> Attribution:
    return Attribution(row["by"], row["at"])


def _number(row: Row, column: str) -> int:
    try:
        return int(row.identifier(column))
    except ValueError:
        cause = _("“{column}” must be a whole number, not “{value}”.")
        raise row.error(cause.format(column=column, value=row[column])) from None


def _choice(row: Row, column: str, choices: type[StrEnum]) -> StrEnum:
    try:
        return choices(keyword(row[column]))
    except ValueError:
        cause = _("“{column}” must be one of {choices}, not “{value}”.")
        cause = cause.format(column=column, choices=", ".join(choices), value=row[column])
        raise row.error(cause) from None


def _flag(row: Row, column: str) -> bool:
    if keyword(row[column]) not in _YES | _NO:
        cause = _("“{column}” must be yes or no, not “{value}”.")
        raise row.error(cause.format(column=column, value=row[column]))
    return keyword(row[column]) in _YES


def _words(row: Row, column: str) -> tuple[str, ...]:
    return word_keys(
        quoted.replace('""', '"') or bare for quoted, bare in _WORD.findall(row[column])
    )
