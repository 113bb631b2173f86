"""Sentences as they come out of a corpus."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Address(NamedTuple):
    """Where a sentence stands in its corpus, whatever the sharding."""

    document: str
    number: int
    """Counted from 1 within the document."""


class CorpusToken(NamedTuple):
    """A token of a sentence."""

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
    """A sentence of a corpus, as text and as tokens."""

    address: Address
    source: str
    """The file that it was read from, relative to what the user added."""
    text: str
    tokens: tuple[CorpusToken, ...]
    tagset: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Usage:
    """A word (`adjective`) with its collocate (`noun`) in a sentence. Both are lemma keys.

    The collocate of a noun or a verb has its relation too, as in "object:kenyér".
    """

    sentence: Sentence
    adjective: str
    noun: str
    adjective_index: int
    noun_index: int
    preverb_index: int | None = None
    """Where the preverb stands, if the word is a verb and the two are apart."""

    @property
    def adjective_token(self) -> CorpusToken:
        """The adjective as it stands in the sentence."""
        return self.sentence.tokens[self.adjective_index]

    @property
    def noun_token(self) -> CorpusToken:
        """The noun as it stands in the sentence."""
        return self.sentence.tokens[self.noun_index]

    @property
    def preverb_token(self) -> CorpusToken | None:
        """The word's own separated preverb, if it has one."""
        return None if self.preverb_index is None else self.sentence.tokens[self.preverb_index]


class UsageLocation(NamedTuple):
    """Where a usage is, and what is known of it without reading its sentence."""

    token: int
    """The adjective's number in the whole corpus."""
    length: int
    """The number of tokens in the sentence."""
    place: int
    """The adjective's position among them."""
    source: str
    number: int
    """What `usages_at` takes. A noun's or verb's token has a usage for each of its collocates."""


@dataclass(frozen=True, slots=True)
class Context:
    """The text around a sentence, within its document.

    A document without paragraphs may be shuffled. Line breaks then part the neighbours from the
    sentence and from each other, so that they do not read as one text.
    """

    before: str
    after: str

    @property
    def may_be_unrelated(self) -> bool:
        """Whether it has neighbours from a document without paragraphs."""
        return self.before.endswith("\n") or self.after.startswith("\n")
