"""Reading an inventory from a table or a workbook. Only the sheet of senses is required."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from huwic_base.files.cells import keyword
from huwic_base.files.tables import Row
from huwic_base.files.versions import check_version
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.word_classes import WordClass
from induction.core.review.appraisals import Appraisal
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.entries import (
    NOBODY,
    Attribution,
    CounterExample,
    Entry,
    EntryComment,
    InvalidSense,
    Sense,
    SenseState,
    UsageMark,
    WordClassRuling,
    next_id,
    validate_entry,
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
    """The inventory in the file's tables, each of which is found by its columns.

    The sheet of senses says which adjectives there are. The other sheets follow it.
    """
    table, about = file.table, InventoryDocument(VERSION, "", ())
    for row in table.find(["version", "language", "vague nouns"]) or ():
        check_version(table.file, _number(row, "version"), VERSION)
        about = replace(
            about,
            language=row["language"],
            vague_nouns=_words(row, "vague nouns"),
            pos=row["pos"],
            corpora=unique(map(str.strip, _listed(row, "corpora"))),
            vectors=row["vectors"],
        )

    sense_rows = _by_adjective(table.rows(SENSE_COLUMNS))
    renamed = _renamed(sense_rows)
    left_out: set[str] = set()

    def rows_by_adjective(*columns: str) -> defaultdict[str, list[Row]]:
        rows = _by_adjective(table.find(["adjective", *columns]) or ())
        for old in rows.keys() - sense_rows.keys():
            if old in renamed and renamed[old] not in rows:
                rows[renamed[old]] = rows[old]
            else:
                left_out.add(old)
            del rows[old]
        return rows

    counter_examples = rows_by_adjective("member", "noun", "phrase")
    marks = rows_by_adjective("good", "document", "number")
    comments = rows_by_adjective("number", "comment")
    rulings = rows_by_adjective("class", "set aside")
    old_names = {new: old for old, new in renamed.items()}
    entries = tuple(
        Entry(
            adjective,
            _senses(rows, old_names.get(adjective, ""), file.importer),
            tuple(map(_counter_example, counter_examples[adjective])),
            tuple(sorted(map(_mark, marks[adjective]), key=lambda mark: mark.id)),
            tuple(map(_comment, comments[adjective])),
            next(map(_ruling, rulings[adjective]), None),
        )
        for adjective, rows in sense_rows.items()
    )
    classes = rows_by_adjective("noun class")
    appraisals = {
        adjective: _appraisal(rows[0], classes[adjective])
        for adjective, rows in rows_by_adjective("method", "rank", "confidence").items()
    }
    spellings = tuple(map(_spelling, table.find(["spelling", "same as"]) or ()))
    if left_out:
        message = _(
            "These words are not on the sheet of senses, so their rows on the other sheets were "
            "left out: {words}."
        )
        file.progress.log(message.format(words=", ".join(sorted(left_out))))
    return replace(about, adjectives=entries, appraisals=appraisals, spellings=spellings)


def _by_adjective(rows: Iterable[Row]) -> defaultdict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        if not row["adjective"]:
            raise row.error(_("the adjective is missing. Fill it in on every row."))
        grouped[word_key(row["adjective"])].append(row)
    return grouped


def _renamed(sense_rows: Mapping[str, Sequence[Row]]) -> dict[str, str]:
    """The new name of each exported adjective whose rows now all have one other name."""
    names = defaultdict(set)
    for adjective, rows in sense_rows.items():
        for row in rows:
            names[word_key(row["exported adjective"])].add(adjective)
    return {
        old: new.pop()
        for old, new in names.items()
        if old and old not in sense_rows and len(new) == 1
    }


def _senses(rows: Sequence[Row], old_name: str, importer: Attribution) -> tuple[Sense, ...]:
    """One adjective's senses. Rows with the same number are one, and a row without is a new one."""
    adjective = _converted(rows[0], Entry, adjective=word_key(rows[0]["adjective"])).adjective
    senses: dict[int, Sense] = {}
    rows_of = defaultdict(list)
    for row in sorted(rows, key=lambda row: not row["sense"]):
        if row["members"] or row["nouns"] or row["gloss"]:
            number = _number(row, "sense") if row["sense"] else next_id(senses.values())
            words = (adjective if word == old_name else word for word in _words(row, "members"))
            sense = _sense(row, number, unique([*words, adjective]), importer)
            senses[number] = _merge_rows(senses.get(number, sense), sense, row)
            rows_of[number].append(row)
        elif row["sense"]:
            raise row.error(_("this sense has no near-synonyms, nouns or gloss."))
    try:
        return validate_entry(Entry(adjective, tuple(senses[n] for n in sorted(senses)))).senses
    except InvalidSense as error:
        own = rows_of[error.sense_id]
        row = next((row for row in own if error.noun in _words(row, "nouns")), own[0])
        raise row.error(str(error)) from None


def _sense(row: Row, number: int, words: Sequence[str], importer: Attribution) -> Sense:
    """A sense whose state was changed in the file loses what went with its former one."""
    state = _choice(row, "state", SenseState) if row["state"] else SenseState.OPEN
    sense = _converted(
        row,
        Sense,
        id=number,
        members=words,
        nouns=_words(row, "nouns"),
        dropped=_words(row, "dropped"),
        state=state,
        gloss=clean_text(row["gloss"]),
        reason=clean_text(row["reason"]),
        origin=row["origin"],
        decided=_attribution(row),
    )
    if sense.is_open:
        return replace(sense, reason="", decided=NOBODY)
    if sense.is_accepted and sense.reason:
        return replace(sense, reason="", decided=importer)
    return sense if row["exported state"] in ("", state) else replace(sense, decided=importer)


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
        confidence, likeness = (
            msgspec.json.decode(row[column].replace(",", ".") or "null")
            for column in ("confidence", "min likeness")
        )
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
        **({} if likeness is None else {"min_likeness": likeness}),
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
    return word_keys(_listed(row, column))


def _listed(row: Row, column: str) -> list[str]:
    return [quoted.replace('""', '"') or bare for quoted, bare in _WORD.findall(row[column])]
