"""Senses as a spreadsheet: a row for each, under its word."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from annotation.core.senses.sample import (
    MAX_NAME_LENGTH,
    OTHER,
    Lexeme,
    ListedSense,
    WordWithUsages,
    as_id,
    split_word_name,
)
from huwic_base.errors import BadFile, TooLarge, first_few
from huwic_base.files.sheets import Sheet
from huwic_base.files.tables import Row, TableFile
from huwic_base.files.text import DEFAULT_LANGUAGE
from huwic_base.i18n import gettext as _
from huwic_base.options import check_length
from huwic_base.words import word_key
from induction.core.corpus.parts_of_speech import POS_LETTERS, pos_named
from induction.core.corpus.spellings import Spellings

_WORDS_NAMED = 50
_MAX_LENGTHS = {
    "definition": 10_000,  # as a gloss of an inventory, which can become one
    "examples": 10_000,
    "translation": 1_000,
    "wordnet": 1_000,
    "coarse": 1_000,
}
DESCRIPTIONS = tuple(_MAX_LENGTHS)
SENSE_COLUMNS = ("word", "pos", "sense", *DESCRIPTIONS, "id")
ANSWER_COLUMNS = ("item", "lemma", "annotator", "label")
"""Those of a release's table of answers, whose labels are the ids of senses."""

SenseLists = dict[Lexeme, list[ListedSense]]

_SPELLINGS = {
    "sense": ("sense",),
    "pos": ("pos", "part of speech"),
    "definition": ("definition", "definitions", "gloss"),
    "examples": ("examples", "example"),
    "translation": ("translation", "translations"),
    "wordnet": ("wordnet", "wordnet id", "synset"),
    "coarse": ("coarse", "coarse sense", "group"),
}


def read_senses(data: bytes, file: str, language: str = DEFAULT_LANGUAGE) -> SenseLists:
    """Each word's senses, from the bytes of a table. `file` is its name, for errors.

    A row without a word belongs to the word above it, as under merged cells.
    """
    found: SenseLists = {}
    lexeme = None
    for row in TableFile(data, file, language).rows(["word", "sense"]):
        lexeme = _lexeme(row) if row["word"] or not lexeme else lexeme
        name = " ".join(_cell(row, "sense").split())
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            cause = _("the sense needs a name of up to {limit} characters.")
            raise row.error(cause.format(limit=MAX_NAME_LENGTH))
        senses = found.setdefault(lexeme, [])
        if any(word_key(sense.name) == word_key(name) for sense in senses):
            raise row.error(
                _("{word} has two senses named “{name}”.").format(word=lexeme, name=name)
            )
        senseid = as_id(unicodedata.normalize("NFC", row.identifier("id")))
        if twin := next((sense for sense in senses if senseid and sense.id == senseid), None):
            cause = _("“{name}” has the id {id}, as “{other}” has. Leave a new sense’s id empty.")
            raise row.error(cause.format(name=name, id=senseid, other=twin.name))
        cells = {column: _cell(row, column) for column in DESCRIPTIONS}
        try:
            check_descriptions(cells)
        except TooLarge as error:
            raise row.error(str(error)) from None
        senses.append(ListedSense(name, senseid, **cells, retired=False))
    if not found:
        raise BadFile(file, _("there is no sense under the header."))
    return found


def respelt(lists: SenseLists, words: Iterable[Lexeme], spellings: Spellings) -> SenseLists:
    """The lists, where each of these words that has none takes that of another of its spellings."""
    words = dict.fromkeys(words)
    others = {(spellings.key(each.lemma), each.pos): each for each in lists if each not in words}
    names = {
        other: word
        for word in words
        if word not in lists and (other := others.pop((spellings.key(word.lemma), word.pos), None))
    }
    return {names.get(lexeme, lexeme): senses for lexeme, senses in lists.items()}


def left_out_warning(words: Sequence[str]) -> str:
    """Names the words of a table whose senses were not taken."""
    return _(
        "The table’s senses of these words were left out, as they are not in the campaign: "
        "{words}. Check their spelling and part of speech."
    ).format(words=first_few(words, _WORDS_NAMED))


def descriptions_of(sense: ListedSense) -> dict[str, str]:
    """Those of the `DESCRIPTIONS` that a sense has."""
    return {field: text for field in DESCRIPTIONS if (text := getattr(sense, field))}


def check_descriptions(texts: Mapping[str, str]) -> None:
    """Raises `TooLarge` if one of the `DESCRIPTIONS` among these texts is too long."""
    for field, limit in _MAX_LENGTHS.items():
        check_length(field, texts.get(field, ""), limit)


def sense_sheet(words: Iterable[WordWithUsages]) -> Sheet:
    """The words' senses as a sheet that `read_senses` reads back."""
    rows = [
        [
            word.lexeme.lemma,
            POS_LETTERS[word.lexeme.pos],
            sense.name,
            *(getattr(sense, column) for column in DESCRIPTIONS),
            sense.id,
        ]
        for word in words
        for sense in word.senses
        if sense.id != OTHER
    ]
    widths = {"sense": 24, "definition": 50, "examples": 40}
    return Sheet("Senses", SENSE_COLUMNS, rows, widths)


def _lexeme(row: Row) -> Lexeme:
    lemma, pos = split_word_name(row["word"])
    pos = pos_named(_cell(row, "pos")) or pos
    if not lemma or not pos:
        raise row.error(_("give the word, and under “pos” its part of speech: a, n or v."))
    return Lexeme(lemma, pos)


def _cell(row: Row, column: str) -> str:
    text = next(filter(None, map(row.__getitem__, _SPELLINGS[column])), "")
    return "\n".join(unicodedata.normalize("NFC", text).splitlines())
