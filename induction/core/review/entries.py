"""Everything that people have decided about one adjective, as one immutable value."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct, field

from huwic_base.errors import NotFound, Refused
from huwic_base.i18n import gettext as _
from induction.core.classes.candidates import MIN_SENSES
from induction.core.corpus.word_classes import WordClass

MAX_WORD_LENGTH = 200
MAX_TEXT_LENGTH = 10_000

Id = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Word = Annotated[str, Meta(max_length=MAX_WORD_LENGTH, pattern=r"\A[^\x00-\x1f\ud800-\udfff]+\Z")]
Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH, pattern=r"\A[^\x00\ud800-\udfff]*\Z")]


class SenseState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    MERGED = "merged"


class EntryState(StrEnum):
    OPEN = "open"
    STARTED = "started"
    POLYSEMOUS = "polysemous"
    NOT_POLYSEMOUS = "not_polysemous"
    SET_ASIDE = "set_aside"


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and checked against its annotations when it is read.

    It can be in no cycle, so the garbage collector is spared the millions in a large inventory.
    """


class Attribution(Value, frozen=True):
    """Who and when, as text, so that it survives a move to another installation."""

    by: Text = ""
    at: Text = ""


class Sense(Value, frozen=True):
    id: Id
    """Its number within the adjective, which never changes."""
    near_synonyms: tuple[Word, ...] = field(name="members")
    """The adjective itself is among them."""
    nouns: tuple[Word, ...]
    dropped: tuple[Word, ...] = ()
    """Nouns taken out, remembered so that no later run proposes them again."""
    state: SenseState = SenseState.OPEN
    gloss: Text = ""
    reason: Text = ""
    origin: Text = ""
    """The run or file that proposed it; empty if a person did."""
    decided: Attribution = Attribution()

    @property
    def is_live(self) -> bool:
        return self.state in (SenseState.OPEN, SenseState.ACCEPTED)

    @property
    def is_accepted(self) -> bool:
        return self.state == SenseState.ACCEPTED

    @property
    def is_open(self) -> bool:
        return self.state == SenseState.OPEN


class CounterExample(Value, frozen=True):
    """A member of one sense, seen with a noun that was thought specific to another (rule 3.c)."""

    id: Id
    near_synonym: Word = field(name="member")
    noun: Word
    phrase: Text
    source: Text
    attribution: Attribution = field(default=Attribution(), name="signed")


class UsageMark(Value, frozen=True):
    """A sentence judged as an example. It keeps its text, since corpora come and go."""

    corpus: Text
    document: Text
    number: Id
    noun: Word
    good: bool
    text: Text = ""
    attribution: Attribution = field(default=Attribution(), name="signed")

    @property
    def id(self) -> tuple[str, str, int, str]:
        return self.corpus, self.document, self.number, self.noun


class EntryComment(Value, frozen=True):
    id: Id
    text: Text
    attribution: Attribution = field(default=Attribution(), name="signed")


class WordClassRuling(Value, frozen=True):
    """A person's word on the adjective's class: set aside as a member of it, or kept despite it."""

    word_class: WordClass
    set_aside: bool
    attribution: Attribution = field(default=Attribution(), name="signed")


class Entry(Value, frozen=True):
    adjective: Word
    senses: tuple[Sense, ...] = ()
    counter_examples: tuple[CounterExample, ...] = ()
    marks: tuple[UsageMark, ...] = ()
    comments: tuple[EntryComment, ...] = ()
    ruling: WordClassRuling | None = None

    @property
    def is_set_aside(self) -> bool:
        return self.ruling is not None and self.ruling.set_aside

    @property
    def live(self) -> list[Sense]:
        return [sense for sense in self.senses if sense.is_live]

    @property
    def accepted(self) -> list[Sense]:
        return [sense for sense in self.senses if sense.is_accepted]

    @property
    def state(self) -> EntryState:
        if self.is_set_aside:
            return EntryState.SET_ASIDE
        undecided = sum(sense.is_open for sense in self.senses)
        if undecided == len(self.senses):
            return EntryState.OPEN
        if undecided:
            return EntryState.STARTED
        if len(self.accepted) >= MIN_SENSES:
            return EntryState.POLYSEMOUS
        return EntryState.NOT_POLYSEMOUS

    def sense(self, sense_id: int) -> Sense:
        for sense in self.senses:
            if sense.id == sense_id:
                return sense
        message = _("“{adjective}” has no sense {id}.")
        raise NotFound(message.format(adjective=self.adjective, id=sense_id))

    def contradicted_by(self, near_synonym: str, noun: str) -> Iterator[tuple[Sense, Sense]]:
        """The member's sense and the noun's sense, wherever this phrase crosses a distinction."""
        with_near_synonym = [sense for sense in self.live if near_synonym in sense.near_synonyms]
        with_noun = [
            s for s in self.live if noun in s.nouns and near_synonym not in s.near_synonyms
        ]
        return (pair for pair in product(with_near_synonym, with_noun) if noun not in pair[0].nouns)

    def suspended(self) -> set[frozenset[int]]:
        """Pairs of senses that a counter-example keeps from being called different.

        Nothing is stored: merging the senses or dropping the noun lifts the suspension, and
        undoing that brings it back.
        """
        return {
            frozenset((sense.id, rival.id))
            for counter_example in self.counter_examples
            for sense, rival in self.contradicted_by(
                counter_example.near_synonym, counter_example.noun
            )
        }


def explain_error(error: Exception) -> str:
    """Why msgspec refused a value, with words in place of this module's patterns."""
    return re.sub(
        r"Expected `str` matching regex '.*'", _("Empty, or has a control character"), str(error)
    )


def next_id(items: Iterable[Sense | CounterExample | EntryComment]) -> int:
    return max((item.id for item in items), default=0) + 1


def validate_entry(entry: Entry) -> Entry:
    """The entry, if it holds what every entry must, however it came about."""
    for items in (entry.senses, entry.counter_examples, entry.marks, entry.comments):
        if len({item.id for item in items}) < len(items):
            message = _("Two senses or notes of “{adjective}” have the same number.")
            raise Refused(message.format(adjective=entry.adjective))
    for sense in entry.senses:
        _check_sense(entry.adjective, sense)

    owners: dict[str, int] = {}
    for sense in entry.accepted:
        for noun in sense.nouns:
            if owners.setdefault(noun, sense.id) != sense.id:
                message = _(
                    "“{noun}” would belong to accepted senses {first} and {second} of "
                    "“{adjective}”. Drop it from one of them first."
                )
                raise Refused(
                    message.format(
                        noun=noun, first=owners[noun], second=sense.id, adjective=entry.adjective
                    )
                )
    return entry


def _check_sense(adjective: str, sense: Sense) -> None:
    if adjective not in sense.near_synonyms:
        message = _("“{adjective}” must be among the near-synonyms of its sense {id}.")
    elif sense.is_accepted and not sense.nouns:
        message = _("Sense {id} of “{adjective}” needs a noun to be accepted.")
    elif max(Counter(sense.nouns + sense.dropped).values(), default=1) > 1:
        message = _("Sense {id} of “{adjective}” lists a noun twice.")
    else:
        return
    raise Refused(message.format(adjective=adjective, id=sense.id))
