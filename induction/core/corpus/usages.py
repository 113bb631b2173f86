"""Sentences as they come out of a corpus."""

from dataclasses import dataclass
from typing import NamedTuple


class Address(NamedTuple):
    """Where a sentence stands in its corpus, whatever the sharding."""

    document: str
    number: int
    """Counted from 1 within the document."""


class Token(NamedTuple):
    form: str
    lemma: str
    pos: str
    """The universal part of speech, whatever the corpus's tagset."""
    tag: str
    """The corpus's own tag or features."""
    start: int
    end: int
    """Code points into the sentence's text, end exclusive."""


@dataclass(frozen=True, slots=True)
class Sentence:
    address: Address
    source: str
    """The file that it was read from, relative to what the user added."""
    text: str
    tokens: tuple[Token, ...]


@dataclass(frozen=True, slots=True)
class Usage:
    """An adjective with its noun in a sentence. Both words are lemma keys."""

    sentence: Sentence
    adjective: str
    noun: str
    adjective_index: int
    noun_index: int

    @property
    def adjective_token(self) -> Token:
        return self.sentence.tokens[self.adjective_index]

    @property
    def noun_token(self) -> Token:
        return self.sentence.tokens[self.noun_index]


class Spot(NamedTuple):
    """An occurrence whose sentence has not been read."""

    token: int
    """The adjective's number in the whole corpus."""
    length: int
    place: int
    """Of the sentence, and of the adjective in it, in tokens."""
    source: str


@dataclass(frozen=True, slots=True)
class Context:
    """The text around a sentence, within its document."""

    before: str
    after: str
