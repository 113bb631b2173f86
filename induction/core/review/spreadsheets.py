"""An inventory as a workbook. Only the sheet of senses is needed to read one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from huwic_base.files.sheets import Cell, Sheet
from huwic_base.files.tables import Row, TableFile
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.review.appraisals import Appraisal
from induction.core.review.documents import VERSION, Document, check_version, checked_document
from induction.core.review.edits.base import keys, plain, unique
from induction.core.review.entries import (
    Comment,
    CounterExample,
    Entry,
    Mark,
    Ruling,
    Sense,
    Signature,
    Value,
    cause_of,
    next_id,
)

SENSE_COLUMNS = ("adjective", "members", "nouns")
NOUNS_IN_A_ROW = 150
"""So many of the longest words fit into one of Excel's cells. The rest go in further rows."""

_WIDTHS = {"members": 32, "nouns": 60, "gloss": 30, "phrase": 30, "sentence": 80, "comment": 80}
_WORD = re.compile(r'\s*(?:"((?:[^"]|"")+)"|([^,;\t\r\n]+))')
_YES = {"yes", "true", "1", "igen", "igaz"}
_NO = {"no", "false", "0", "nem", "hamis"}
_Read = TypeVar("_Read", bound=Value)


def senses_sheet(entries: Sequence[Entry]) -> Sheet:
    columns = ["adjective", "sense", "state", "members", "nouns", "dropped", "gloss", "reason"]
    rows = (row for entry in entries for row in _sense_rows(entry))
    return Sheet("Senses", [*columns, "origin", "by", "at"], rows, _WIDTHS)


def sheets(document: Document) -> list[Sheet]:
    def notes(name: str, columns: str, rows: Iterable[tuple[Any, ...]]) -> Sheet:
        signed = ([*cells, signature.by, signature.at] for *cells, signature in rows)
        return Sheet(name, ["adjective", *columns.split(","), "by", "at"], signed, _WIDTHS)

    entries = document.adjectives
    counter_examples = (
        (e.adjective, c.id, c.member, c.noun, c.phrase, c.source, c.signed)
        for e in entries
        for c in e.counter_examples
    )
    marks = (
        (e.adjective, m.noun, _yes_no(m.good), m.text, m.corpus, m.document, m.number, m.signed)
        for e in entries
        for m in e.marks
    )
    comments = ((e.adjective, c.id, c.text, c.signed) for e in entries for c in e.comments)
    rulings = (
        (e.adjective, e.ruling.word_class.value, _yes_no(e.ruling.set_aside), e.ruling.signed)
        for e in entries
        if e.ruling
    )
    appraisals = document.appraisals.items()
    # As text, of which a spreadsheet keeps every digit.
    ranking: Iterable[list[Cell]] = (
        [word, a.method, a.rank, _json(a.confidence), _json(a.pairs)] for word, a in appraisals
    )
    classes: Iterable[list[Cell]] = (
        [word, _joined(nouns)] for word, a in appraisals for nouns in a.noun_classes
    )
    about: list[Cell] = [VERSION, document.language, _joined(document.vague_nouns or ())]
    return [
        senses_sheet(entries),
        notes("Counter-examples", "number,member,noun,phrase,source", counter_examples),
        notes("Sentences", "noun,good,sentence,corpus,document,number", marks),
        notes("Comments", "number,comment", comments),
        notes("Classes", "class,set aside", rulings),
        Sheet("Ranking", ["adjective", "method", "rank", "confidence", "pairs"], ranking),
        Sheet("Noun classes", ["adjective", "noun class"], classes),
        Sheet("About", ["version", "language", "vague nouns"], [about]),
    ]


def read_spreadsheet(table: TableFile) -> Document:
    language, vague_nouns = "", None
    for row in table.find(["version", "language", "vague nouns"]) or ():
        check_version(_number(row, "version"), table.file)
        language, vague_nouns = row["language"], _words(row, "vague nouns")

    senses = _read_senses(table.rows(SENSE_COLUMNS))

    def grouped(*columns: str) -> dict[str, list[Row]]:
        rows = defaultdict(list)
        for row in table.find(["adjective", *columns]) or ():
            if word_key(row["adjective"]) not in senses:
                cause = _("“{adjective}” is not on the sheet of senses.")
                raise row.error(cause.format(adjective=row["adjective"]))
            rows[word_key(row["adjective"])].append(row)
        return rows

    examples, marks = grouped("member", "noun", "phrase"), grouped("good", "document", "number")
    comments, rulings = grouped("number", "comment"), grouped("class", "set aside")
    entries = (
        Entry(
            adjective,
            own,
            tuple(map(_counter_example, examples[adjective])),
            tuple(sorted(map(_mark, marks[adjective]), key=lambda mark: mark.id)),
            tuple(map(_comment, comments[adjective])),
            next(map(_ruling, rulings[adjective]), None),
        )
        for adjective, own in senses.items()
    )
    classes = grouped("noun class")
    appraisals = {
        adjective: _appraisal(rows[0], classes[adjective])
        for adjective, rows in grouped("method", "rank", "confidence").items()
    }
    document = Document(VERSION, language, tuple(entries), vague_nouns, appraisals)
    return checked_document(document, table.file)


def _sense_rows(entry: Entry) -> Iterator[list[Cell]]:
    if not entry.senses:
        yield [entry.adjective]
    for sense in entry.senses:
        for at in range(0, max(len(sense.nouns), len(sense.dropped), 1), NOUNS_IN_A_ROW):
            lists = (words[at : at + NOUNS_IN_A_ROW] for words in (sense.nouns, sense.dropped))
            yield [
                *(entry.adjective, sense.id, sense.state.value, _joined(sense.members)),
                *map(_joined, lists),
                *(sense.gloss, sense.reason, sense.origin, sense.decided.by, sense.decided.at),
            ]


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
            raise row.error(_("this sense has no members, nouns or gloss."))
        if row["sense"]:
            sense = _sense(row, adjective, _number(row, "sense"))
            senses[sense.id] = _continued(senses.get(sense.id, sense), sense, row)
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
        state=row["state"].lower() or "open",
        gloss=plain(row["gloss"]),
        reason=plain(row["reason"]),
        origin=row["origin"],
        decided=_signature(row),
    )


def _continued(first: Sense, more: Sense, row: Row) -> Sense:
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
        phrase=plain(row["phrase"]),
        source=plain(row["source"]),
        signed=_signature(row),
    )


def _mark(row: Row) -> Mark:
    return _converted(
        row,
        Mark,
        corpus=row["corpus"],
        document=row["document"],
        number=_number(row, "number"),
        noun=word_key(row["noun"]),
        good=_flag(row, "good"),
        text=plain(row["sentence"]),
        signed=_signature(row),
    )


def _comment(row: Row) -> Comment:
    number, text = _number(row, "number"), plain(row["comment"])
    return _converted(row, Comment, id=number, text=text, signed=_signature(row))


def _ruling(row: Row) -> Ruling:
    word_class, set_aside = row["class"].lower(), _flag(row, "set aside")
    return _converted(
        row, Ruling, word_class=word_class, set_aside=set_aside, signed=_signature(row)
    )


def _appraisal(row: Row, classes: Iterable[Row]) -> Appraisal:
    try:
        confidence = msgspec.json.decode(row["confidence"].replace(",", ".") or "null")
        pairs = msgspec.json.decode(row["pairs"] or "[]")
    except (msgspec.DecodeError, RecursionError) as error:
        raise row.error(f"{cause_of(error)}.") from None
    return _converted(
        row,
        Appraisal,
        method=row["method"].lower(),
        rank=_number(row, "rank") if row["rank"] else None,
        confidence=confidence,
        pairs=pairs,
        noun_classes=[_words(each, "noun class") for each in classes],
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _converted(row: Row, kind: type[_Read], **fields: object) -> _Read:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise row.error(f"{cause_of(error)}.") from None


def _signature(row: Row) -> Signature:
    return Signature(row["by"], row["at"])


def _number(row: Row, column: str) -> int:
    try:
        return int(row[column].removesuffix(".0"))  # As pandas writes a column with gaps.
    except ValueError:
        cause = _("“{column}” must be a whole number, not “{value}”.")
        raise row.error(cause.format(column=column, value=row[column])) from None


def _flag(row: Row, column: str) -> bool:
    if row[column].lower() not in _YES | _NO:
        cause = _("“{column}” must be yes or no, not “{value}”.")
        raise row.error(cause.format(column=column, value=row[column]))
    return row[column].lower() in _YES


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _words(row: Row, column: str) -> tuple[str, ...]:
    return keys(quoted.replace('""', '"') or bare for quoted, bare in _WORD.findall(row[column]))


def _joined(words: Iterable[str]) -> str:
    """A word with a separator or a quotation mark in it is quoted, as in CSV."""
    return ", ".join(
        '"' + word.replace('"', '""') + '"' if set(',;"') & set(word) else word for word in words
    )
