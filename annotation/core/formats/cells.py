"""What the readers of all formats check, and what their writers share."""

import re
import unicodedata
from typing import NamedTuple

from annotation.core.campaigns.items import ItemDraft, UsageDraft, span_fault
from annotation.core.formats.labels import DIFFERENT, SAME
from huwic_base.errors import BadFile
from huwic_base.files.cells import identifier, keyword
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.collocates import Collocate

MAX_SENTENCE_LENGTH = 20_000
MAX_WORD_LENGTH = 200
MAX_POS_LENGTH = 10

_LABELS = {
    **dict.fromkeys(("same", "t", "true", "1", "igaz"), SAME),
    **dict.fromkeys(("different", "f", "false", "0", "hamis"), DIFFERENT),
    **dict.fromkeys(("", "-1"), ""),
}
POS_OF_LETTER = {"N": "NOUN", "V": "VERB", "A": "ADJ", "R": "ADV"}
_BREAK = re.compile("[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


class UnreadableValue(Exception):
    """What is wrong with a value. Whoever knows its file and place makes a `BadFile` of it."""

    def at(self, file: str, line: int) -> BadFile:
        """The error for a line of a file."""
        return BadFile(file, f"{self}.", line=line)

    def at_item(self, file: str, number: int) -> BadFile:
        """The error for an element of a file's JSON array."""
        return BadFile(_("{file}, item {number}").format(file=file, number=number), f"{self}.")


class LabelLine(NamedTuple):
    """A line of a file of labels."""

    id: str
    """Empty where the order alone says which item is meant."""
    label: str


def cell_text(value: object) -> str:
    """A JSON value or a cell as text, with whole numbers spelt in one way.

    >>> cell_text(12.0), cell_text(" 7.0"), cell_text("dev.en-en.0"), cell_text(None)
    ('12', '7', 'dev.en-en.0', '')
    """
    return "" if value is None else identifier(str(value).strip())


def label_from(value: object) -> str:
    """A cell or JSON value as `same`, `different`, or an empty string for no label.

    >>> [label_from(value) for value in (True, "F", 1, "Same", None)]
    ['same', 'different', 'same', 'same', '']
    """
    try:
        return _LABELS[keyword(cell_text(value))]
    except KeyError:
        cause = _("“{label}” is not a label. Use same and different, T and F, or 1 and 0")
        raise UnreadableValue(cause.format(label=str(value)[:60])) from None


def offset_from(value: float | str | None, name: str) -> int:
    """A cell or JSON value as a whole number. `name` is its column, for the error."""
    try:
        return int(cell_text(value))
    except ValueError:
        cause = _("{name} is “{value}”, but should be a whole number")
        raise UnreadableValue(cause.format(name=name, value=cell_text(value)[:60])) from None


def usage_from(text: str, start: int, end: int, word: str, noun: str = "") -> UsageDraft:
    """A usage of `word`, from a sentence and offsets. Raises `UnreadableValue` if they are bad."""
    if len(text) > MAX_SENTENCE_LENGTH:
        cause = _("a sentence is longer than {limit} characters")
        raise UnreadableValue(cause.format(limit=MAX_SENTENCE_LENGTH))
    if fault := span_fault(text, start, end):
        start, end = _without_edge_spaces(text, start, end)
        if span_fault(text, start, end, whole=not _is_meant_part(text, start, end, word)):
            raise UnreadableValue(_("{fault}. Offsets count characters from 0").format(fault=fault))
    if len(noun) > MAX_WORD_LENGTH:
        cause = _("a collocate is longer than {limit} characters")
        raise UnreadableValue(cause.format(limit=MAX_WORD_LENGTH))
    _check_storable(text + noun)
    return UsageDraft(text, start, end, noun=noun)


def collocate_from(noun: str, lemma: str, relation: str) -> str:
    """A collocate as items keep it, from the columns of a file. An unknown relation is left out.

    >>> collocate_from("", "kenyér", "object"), collocate_from("", "kenyér", "obj")
    ('object:kenyér', 'kenyér')
    """
    if noun or not relation:
        return noun or lemma
    given = Collocate(relation, lemma)
    return str(given) if Collocate.parse(str(given)) == given else lemma


def pair_from(
    word: str, usages: tuple[UsageDraft, UsageDraft], *, pos: str, label: str, external_id: str
) -> ItemDraft:
    """An item of two usages, with `label` as presupposed. Raises `UnreadableValue` if it is bad."""
    lemma, pos = unicodedata.normalize("NFC", word.strip()), keyword(pos).upper()
    if not 0 < len(lemma) <= MAX_WORD_LENGTH:
        cause = _("the word is missing, or longer than {limit} characters")
        raise UnreadableValue(cause.format(limit=MAX_WORD_LENGTH))
    if len(pos) > MAX_POS_LENGTH:  # a tagger's list of guesses, as in DWUG
        pos = ""
    _check_storable(lemma + pos + external_id)
    pos = POS_OF_LETTER.get(pos, pos)
    return ItemDraft(lemma, usages, pos=pos, presupposed=label, external_id=external_id)


def on_one_line(text: str) -> str:
    """The text with a space for each tab or line break, so that its offsets still hold."""
    return _BREAK.sub(" ", text)


def _without_edge_spaces(text: str, start: int, end: int) -> tuple[int, int]:
    target = text[start:end]
    return start + len(target) - len(target.lstrip()), end - len(target) + len(target.rstrip())


def _is_meant_part(text: str, start: int, end: int, word: str) -> bool:
    """Whether offsets give a part of a word on purpose, as in a compound.

    Offsets that were miscounted take in more than letters, or leave out a single letter.
    """
    target = text[start:end]
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    if any(map(unicodedata.combining, after[:1])):  # an accent cut off its letter
        return False
    leaves_one = any(
        side[:1].isalpha() and not side[1:].isalpha() for side in (before[::-1], after)
    )
    return word_key(target) == word_key(word) or (target.isalpha() and not leaves_one)


def _check_storable(text: str) -> None:
    if "\0" in text:
        raise UnreadableValue(_("there is a NUL character in the text"))
