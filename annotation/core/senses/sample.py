"""A lexical sample as plain values: words, their senses, and their usages."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from annotation.core.campaigns.items import UsageDraft
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.words import word_key
from induction.core.corpus.collocates import PARTS_OF_SPEECH, Collocate
from induction.core.corpus.parts_of_speech import POS_LETTERS, pos_named

OTHER = "U"
"""Senseval's "unassignable", which is the id of every word's sense "other"."""
PROPER_NAME = "P"
NOT_SENSES = (OTHER, PROPER_NAME)

NO_TEXT = UsageDraft("", 0, 0)
"""The context of a usage whose text is not needed."""

MAX_LEMMA_LENGTH = 80
MAX_NAME_LENGTH = 200
MAX_SENSES = 200
_WORDS_IN_A_NAME = 3


class Annotation(StrEnum):
    """How a usage came by its sense."""

    DOUBLE = "double"
    SINGLE = "single"
    IMPORTED = "imported"
    UNANNOTATED = "unannotated"


class Lexeme(NamedTuple):
    """What identifies a word: its lemma and part of speech. It prints as `ház.n`."""

    lemma: str
    pos: str

    def __str__(self) -> str:
        return f"{self.lemma}.{POS_LETTERS[self.pos]}"


class ListedSense(Struct, frozen=True):
    """A sense in a word's sense list."""

    name: str
    id: str = ""
    """What Senseval's keys call it. It has no white space."""
    definition: str = ""
    examples: str = ""
    translation: str = ""
    wordnet: str = ""
    coarse: str = ""
    """The name of its group. Without one, it is a coarse sense by itself."""
    retired: bool = False


class ProposedSense(NamedTuple):
    """A guess at a sense, for a linguist to take or discard."""

    collocates: tuple[str, ...]
    gloss: str = ""


class SampledUsage(Struct, frozen=True):
    """A usage in a lexical sample, with its senses and answers: Senseval's <instance>."""

    id: str
    context: UsageDraft
    """Its sentence, with the rest of the paragraph around it."""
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
    former_sense: str = ""
    """While it awaits retagging, it has no `senses`, and this is the id of the one that it had."""
    is_spread: bool = False
    """It was drawn for its class of collocates, so it tells nothing of how common its sense is."""

    @property
    def sense(self) -> str:
        """The id of its main sense, or an empty string if it is untagged."""
        return main_sense(self.senses)


class WordWithUsages(Struct, frozen=True):
    """A word of a lexical sample, with its sense list and its usages."""

    lexeme: Lexeme
    name: str
    """What Senseval files call it, in their attribute `item`."""
    senses: list[ListedSense] = []
    usages: list[SampledUsage] = []
    frequency: int | None = None
    """How many usages the corpus has in all, if these were drawn from one."""
    splits: frozenset[tuple[str, str]] = frozenset()
    """The id of each sense that was split, with that of each of its parts."""

    def tagged(self) -> list[SampledUsage]:
        """The usages that have a final sense."""
        return [usage for usage in self.usages if usage.senses]

    def tagged_at_random(self) -> list[SampledUsage]:
        """The tagged usages whose senses have the shares that they have in text."""
        return [usage for usage in self.tagged() if not usage.is_spread]


class LexicalSample(Struct, frozen=True):
    """The words of a Senseval file, and its language's code."""

    language: str
    words: list[WordWithUsages]


def main_sense(senses: tuple[str, ...]) -> str:
    """Of the ids of a usage's senses, the first that is neither "other" nor "proper name".

    >>> main_sense(("P", "cool%3:00:01::")), main_sense(("U",)), main_sense(())
    ('cool%3:00:01::', 'U', '')
    """
    return min(senses, key=NOT_SENSES.__contains__, default="")


def split_word_name(name: str) -> tuple[str, str | None]:
    """The lemma in a word's name and, if its ending names one, the part of speech.

    >>> split_word_name("jár.V"), split_word_name("line-n"), split_word_name("e-mail")
    (('jár', 'VERB'), ('line', 'NOUN'), ('e-mail', None))
    """
    found = re.fullmatch(r"(.+)[.\-/](\w+)", name := word_key(name.strip()))
    pos = found and pos_named(found[2])
    return (found[1], pos) if found and pos else (name, None)


def parse_lexeme(text: str) -> Lexeme:
    """The word that a user wrote, as in `ház.n`. Raises `BadInput` without a part of speech."""
    lemma, pos = split_word_name(text)
    if pos not in PARTS_OF_SPEECH or len(lemma) > MAX_LEMMA_LENGTH:
        message = _("“{text}” is not a word with its part of speech. Write erős.a, ház.n or jár.v.")
        raise BadInput(message.format(text=text[:MAX_LEMMA_LENGTH]), field="words")
    return Lexeme(lemma, pos)


def as_id(text: str) -> str:
    """The text with underscores for its white space, at which keys and sense maps are split."""
    return "_".join(text.split())


def name_from_words(near_synonyms: Sequence[str], collocates: Sequence[str]) -> str:
    """A name for a sense that has none: its first near-synonyms or else its first collocates.

    >>> name_from_words([], ["kés", "object:tőr"])
    'kés, tőr'
    """
    lemmas = list(dict.fromkeys(Collocate.parse(each).lemma for each in collocates))
    return ", ".join((near_synonyms or lemmas)[:_WORDS_IN_A_NAME])[:MAX_NAME_LENGTH]
