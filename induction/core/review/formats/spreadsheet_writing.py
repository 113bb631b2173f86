"""An inventory as the sheets of a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from huwic_base.files.sheets import Cell, Sheet
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.entries import Attribution, Entry

NOUNS_PER_ROW = 150
"""An Excel cell holds this many words of the greatest length. More nouns take further rows."""

_QUOTED = re.compile('[,;"]')
_WIDTHS = {"members": 32, "nouns": 60, "gloss": 30, "phrase": 30, "sentence": 80, "comment": 80}


def senses_sheet(entries: Sequence[Entry]) -> Sheet:
    """The sheet that lists every sense of the entries.

    Its last two columns repeat two others, so that a reader can tell what was changed in those.
    """
    columns = ["adjective", "sense", "state", "members", "nouns", "dropped", "gloss", "reason"]
    rows = (row for entry in entries for row in _sense_rows(entry))
    columns += ["origin", "by", "at", "exported adjective", "exported state"]
    return Sheet("Senses", columns, rows, _WIDTHS)


def sheets(document: InventoryDocument) -> list[Sheet]:
    """All sheets of the document's workbook, the senses first."""
    entries = document.adjectives
    counter_examples = (
        _note_row(e, c.attribution, c.id, c.near_synonym, c.noun, c.phrase, c.source)
        for e in entries
        for c in e.counter_examples
    )
    marks = (
        _note_row(e, m.attribution, m.noun, _yes_no(m.good), m.text, m.corpus, m.document, m.number)
        for e in entries
        for m in e.marks
    )
    comments = (_note_row(e, c.attribution, c.id, c.text) for e in entries for c in e.comments)
    rulings = (
        _note_row(e, e.ruling.attribution, e.ruling.word_class.value, _yes_no(e.ruling.set_aside))
        for e in entries
        if e.ruling
    )
    appraisals = document.appraisals.items()
    # Confidences are written as text, so that a spreadsheet program does not round them.
    ranking: Iterable[list[Cell]] = (
        [word, a.method, a.rank, *map(_json, (a.confidence, a.pairs, a.min_likeness or None))]
        for word, a in appraisals
    )
    classes: Iterable[list[Cell]] = (
        [word, _joined(nouns)] for word, a in appraisals for nouns in a.noun_classes
    )
    spellings: Iterable[list[Cell]] = (
        [each.spelling, each.same_as, each.attribution.by, each.attribution.at]
        for each in document.spellings
    )
    about: list[Cell] = [
        VERSION,
        document.language,
        _joined(document.vague_nouns or ()),
        document.pos,
        _joined(document.corpora),
        document.vectors,
    ]
    return [
        senses_sheet(entries),
        _note_sheet("Counter-examples", "number,member,noun,phrase,source", counter_examples),
        _note_sheet("Sentences", "noun,good,sentence,corpus,document,number", marks),
        _note_sheet("Comments", "number,comment", comments),
        _note_sheet("Classes", "class,set aside", rulings),
        Sheet(
            "Ranking",
            ["adjective", "method", "rank", "confidence", "pairs", "min likeness"],
            ranking,
        ),
        Sheet("Noun classes", ["adjective", "noun class"], classes),
        Sheet("Spellings", ["spelling", "same as", "by", "at"], spellings),
        Sheet(
            "About", ["version", "language", "vague nouns", "pos", "corpora", "vectors"], [about]
        ),
    ]


def _note_sheet(name: str, columns: str, rows: Iterable[list[Cell]]) -> Sheet:
    return Sheet(name, ["adjective", *columns.split(","), "by", "at"], rows, _WIDTHS)


def _note_row(entry: Entry, attribution: Attribution, *cells: Cell) -> list[Cell]:
    return [entry.adjective, *cells, attribution.by, attribution.at]


def _sense_rows(entry: Entry) -> Iterator[list[Cell]]:
    if not entry.senses:
        yield [entry.adjective, *[None] * 10, entry.adjective]
    for sense in entry.senses:
        for at in range(0, max(len(sense.nouns), len(sense.dropped), 1), NOUNS_PER_ROW):
            lists = (words[at : at + NOUNS_PER_ROW] for words in (sense.nouns, sense.dropped))
            yield [
                *(entry.adjective, sense.id, sense.state.value, _joined(sense.words)),
                *map(_joined, lists),
                *(sense.gloss, sense.reason, sense.origin, sense.decided.by, sense.decided.at),
                *(entry.adjective, sense.state.value),
            ]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _joined(words: Iterable[str]) -> str:
    """A word with a separator or a quotation mark in it is quoted, as in CSV."""
    return ", ".join(
        '"' + word.replace('"', '""') + '"' if _QUOTED.search(word) else word for word in words
    )
