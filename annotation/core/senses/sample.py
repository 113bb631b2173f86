"""A lexical sample as plain values: words, their senses, and their usages."""

import re
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from annotation.core.campaigns.items import UsageDraft
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key

OTHER = "U"
"""Senseval's "unassignable", which is the id of every word's sense "other"."""
PROPER_NAME = "P"
NOT_SENSES = (OTHER, PROPER_NAME)

NO_TEXT = UsageDraft("", 0, 0)
"""Stands for a usage of which only the tags are wanted."""

MAX_LEMMA_LENGTH = 80
MAX_NAME_LENGTH = 200
MAX_SENSES = 200

ADJECTIVE, NOUN, VERB = PARTS_OF_SPEECH = ("ADJ", "NOUN", "VERB")
UNKNOWN_POS = "X"
POS_LETTERS = {ADJECTIVE: "a", NOUN: "n", VERB: "v", "ADV": "r", UNKNOWN_POS: "x"}
_POS_NAMED = {
    **{letter: pos for pos, letter in POS_LETTERS.items()},
    **dict.fromkeys(["j", "adj", "adjective", "mn", "melléknév"], ADJECTIVE),
    **dict.fromkeys(["noun", "fn", "főnév"], NOUN),
    **dict.fromkeys(["verb", "ige"], VERB),
    **dict.fromkeys(["adv", "adverb"], "ADV"),
}


class Annotation(StrEnum):
    """How a usage came by its sense."""

    DOUBLE = "double"
    SINGLE = "single"
    IMPORTED = "imported"
    UNANNOTATED = "unannotated"


class Lexeme(NamedTuple):
    lemma: str
    pos: str

    def __str__(self) -> str:
        return f"{self.lemma}.{POS_LETTERS[self.pos]}"


class Sense(Struct, frozen=True):
    name: str
    id: str = ""
    """What keys call it. It has no white space."""
    definition: str = ""
    examples: str = ""
    translation: str = ""
    wordnet: str = ""
    coarse: str = ""
    """The name of its group. Without one, it is a coarse sense by itself."""
    retired: bool = False


class Instance(Struct, frozen=True):
    id: str
    usage: UsageDraft
    senses: tuple[str, ...] = ()
    """The ids of the right senses: one, or in an imported key perhaps several."""
    annotation: Annotation = Annotation.UNANNOTATED
    overlap: int | None = None
    lemmas: tuple[list[str], list[str]] | None = None
    """The paragraph's words before and after the target, if it is tagged: the lemma of each
    content word, and an empty string for any other."""
    markup: str = ""
    """The <context> element that it was imported from."""
    attributes: dict[str, str] = {}
    """Senseval's docsrc and topic."""
    answers: tuple[tuple[str, str], ...] = ()
    """Each annotator's pseudonym, with the id of their sense or their abstention."""
    is_dropped: bool = False
    split: str = ""

    @property
    def sense(self) -> str:
        return main_sense(self.senses)


class Word(Struct, frozen=True):
    lexeme: Lexeme
    item: str
    """What Senseval files call it."""
    senses: list[Sense] = []
    instances: list[Instance] = []
    frequency: int | None = None

    def tagged(self) -> list[Instance]:
        return [instance for instance in self.instances if instance.senses]


class Sample(Struct, frozen=True):
    language: str
    words: list[Word]


def main_sense(senses: tuple[str, ...]) -> str:
    """The one that stands for several answers.

    >>> main_sense(("P", "cool%3:00:01::")), main_sense(("U",)), main_sense(())
    ('cool%3:00:01::', 'U', '')
    """
    return min(senses, key=NOT_SENSES.__contains__, default="")


def pos_named(name: str) -> str | None:
    return _POS_NAMED.get(word_key(name).strip(" ."))


def split_item(item: str) -> tuple[str, str | None]:
    """A lemma and, if its ending names one, its part of speech.

    >>> split_item("jár.V"), split_item("line-n"), split_item("e-mail")
    (('jár', 'VERB'), ('line', 'NOUN'), ('e-mail', None))
    """
    found = re.fullmatch(r"(.+)[.\-/](\w+)", item := word_key(item.strip()))
    pos = found and pos_named(found[2])
    return (found[1], pos) if found and pos else (item, None)


def parse_lexeme(text: str) -> Lexeme:
    lemma, pos = split_item(text)
    if pos not in PARTS_OF_SPEECH or len(lemma) > MAX_LEMMA_LENGTH:
        message = _("“{text}” is not a word with its part of speech. Write erős.a, ház.n or jár.v.")
        raise BadInput(message.format(text=text[:MAX_LEMMA_LENGTH]), field="words")
    return Lexeme(lemma, pos)


def as_id(text: str) -> str:
    """Keys and sense maps are split at white space."""
    return "_".join(text.split())
