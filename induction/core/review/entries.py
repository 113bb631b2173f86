"""An entry: everything that linguists have decided about one word, as an immutable value.

Entries are stored and exported as JSON, so `field(name=...)` keeps the keys that files have.
As in those keys, "adjective" is a word of any part of speech here, and "noun" its collocate.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain, product

from msgspec import field
from msgspec.structs import replace

from huwic_base.errors import NotFound, Refused
from huwic_base.i18n import gettext as _
from induction.core.classes.candidates import MIN_SENSES
from induction.core.corpus.collocates import ADJECTIVE, briefly
from induction.core.corpus.parts_of_speech import is_adjective
from induction.core.corpus.word_classes import WORD_CLASSES, WordClass
from induction.core.corpus.wording import worded
from induction.core.review.relations import lacks_relation, word_pos_of
from induction.core.review.values import Id, Text, Value, Word, unique, without

MODEL_ORIGIN = "model: "
"""It stands before the name of a language model in a sense's `origin`."""


class SenseState(StrEnum):
    """What a linguist has done with a sense. `OPEN` is nothing yet."""

    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    MERGED = "merged"


class EntryState(StrEnum):
    """How far the review of a word has come, and with what result."""

    OPEN = "open"
    STARTED = "started"
    POLYSEMOUS = "polysemous"
    NOT_POLYSEMOUS = "not_polysemous"
    SET_ASIDE = "set_aside"


class Attribution(Value, frozen=True):
    """Who did something, and when. It is text, so that it outlives the account and installation."""

    by: Text = ""
    at: Text = ""


NOBODY = Attribution()


class Sense(Value, frozen=True):
    """One meaning of a word: its near-synonyms, its collocates (`nouns`), and a gloss."""

    id: Id
    """Its number within the word, which never changes."""
    words: tuple[Word, ...] = field(name="members")
    """The word and its near-synonyms in this sense."""
    nouns: tuple[Word, ...]
    dropped: tuple[Word, ...] = ()
    """Nouns taken out, remembered so that no later run proposes them again."""
    state: SenseState = SenseState.OPEN
    gloss: Text = ""
    reason: Text = ""
    origin: Text = ""
    """The run, file or language model that proposed it; empty if a person did."""
    decided: Attribution = NOBODY

    @property
    def is_live(self) -> bool:
        """Whether it is open or accepted, rather than rejected or merged."""
        return self.state in (SenseState.OPEN, SenseState.ACCEPTED)

    @property
    def is_accepted(self) -> bool:
        return self.state == SenseState.ACCEPTED

    @property
    def is_open(self) -> bool:
        return self.state == SenseState.OPEN

    @property
    def suggested_by(self) -> str:
        """The language model that suggested it, if one did."""
        model = self.origin.removeprefix(MODEL_ORIGIN)
        return "" if model == self.origin else model

    @property
    def listed(self) -> tuple[str, ...]:
        """Its collocates, and then those that were dropped from it."""
        return self.nouns + self.dropped

    def with_nouns(self, nouns: Iterable[str]) -> "Sense":
        """The sense with these nouns added, or restored if they were dropped."""
        kept = unique([*self.nouns, *nouns])
        return replace(self, nouns=kept, dropped=without(self.dropped, kept))

    def without_nouns(self, nouns: Iterable[str]) -> "Sense":
        """The sense with these nouns moved to its dropped ones."""
        kept = without(self.nouns, nouns)
        return replace(self, nouns=kept, dropped=self.dropped + without(self.nouns, kept))

    def with_state(self, state: SenseState, decided: Attribution, reason: str = "") -> "Sense":
        """The sense in this state. If nothing changes, the earlier attribution stays."""
        if (self.state, self.reason) == (state, reason):
            return self
        return replace(self, state=state, reason=reason, decided=decided)


class CounterExample(Value, frozen=True):
    """A near-synonym of one sense, found with a noun of another sense (rule 3.c)."""

    id: Id
    near_synonym: Word = field(name="member")
    noun: Word
    phrase: Text
    source: Text
    attribution: Attribution = field(default=NOBODY, name="signed")


class UsageMark(Value, frozen=True):
    """A linguist's mark on a usage, as good or bad for pairs.

    It keeps the sentence's text, since the corpus may be deleted.
    """

    corpus: Text
    document: Text
    number: Id
    """Of the sentence, within the document."""
    noun: Word
    good: bool
    text: Text = ""
    attribution: Attribution = field(default=NOBODY, name="signed")

    @property
    def id(self) -> tuple[str, str, int, str]:
        return self.corpus, self.document, self.number, self.noun


class EntryComment(Value, frozen=True):
    """A linguist's remark on a word."""

    id: Id
    text: Text
    attribution: Attribution = field(default=NOBODY, name="signed")


class WordClassRuling(Value, frozen=True):
    """A linguist set the word aside for its word class, or kept it in spite of the class."""

    word_class: WordClass
    set_aside: bool
    attribution: Attribution = field(default=NOBODY, name="signed")


class Entry(Value, frozen=True):
    """A word (`adjective`) with its senses, and the notes that linguists have added to it."""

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
        """The senses that are open or accepted."""
        return [sense for sense in self.senses if sense.is_live]

    @property
    def accepted(self) -> list[Sense]:
        return [sense for sense in self.senses if sense.is_accepted]

    @property
    def state(self) -> EntryState:
        """By its decisions alone. An inventory also counts a word as started once it is sorted."""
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
        """The sense with this number. Raises `NotFound` if there is none."""
        for sense in self.senses:
            if sense.id == sense_id:
                return sense
        message = _("“{adjective}” has no sense {id}.")
        raise NotFound(message.format(adjective=self.adjective, id=sense_id))

    def live_sense(self, sense_id: int) -> Sense:
        """The sense with this number. Raises `Refused` if it is rejected or merged."""
        sense = self.sense(sense_id)
        if not sense.is_live:
            message = _("Sense {id} is rejected or merged. Reopen it first.")
            raise Refused(message.format(id=sense_id))
        return sense

    def with_senses(self, *senses: Sense) -> "Entry":
        """The entry with these senses in place of those of the same number, or added."""
        by_id = {sense.id: sense for sense in (*self.senses, *senses)}
        return replace(self, senses=tuple(by_id.values()))

    def without_nouns(self, nouns: Iterable[str]) -> "Entry":
        """The entry with these nouns in no live sense. A sense that is left empty is open."""
        unwanted, senses = set(nouns), []
        for sense in self.live:
            rest = replace(sense, nouns=without(sense.nouns, unwanted))
            senses.append(rest if rest.nouns else rest.with_state(SenseState.OPEN, NOBODY))
        return self.with_senses(*senses)

    def contradicted_by(self, near_synonym: str, noun: str) -> Iterator[tuple[Sense, Sense]]:
        """Each distinction that a phrase crosses, as (near-synonym's sense, noun's sense)."""
        with_word = [sense for sense in self.live if near_synonym in sense.words]
        with_noun = [s for s in self.live if noun in s.nouns and near_synonym not in s.words]
        return (pair for pair in product(with_word, with_noun) if noun not in pair[0].nouns)

    def suspended(self) -> set[frozenset[int]]:
        """The pairs of sense ids whose distinction a counter-example suspends.

        Suspensions are not stored: merging the senses or dropping the noun lifts one, and undoing
        that edit brings it back.
        """
        return {
            frozenset((sense.id, rival.id))
            for each in self.counter_examples
            for sense, rival in self.contradicted_by(each.near_synonym, each.noun)
        }


class InvalidSense(Refused):
    """An entry is inconsistent because of one sense, and perhaps of one of its nouns."""

    def __init__(self, message: str, sense_id: int, noun: str = "") -> None:
        super().__init__(message)
        self.sense_id, self.noun = sense_id, noun


def listed_in(senses: Iterable[Sense]) -> tuple[str, ...]:
    """The collocates that these senses have or have dropped, each once."""
    return unique(chain.from_iterable(sense.listed for sense in senses))


def next_id(items: Iterable[Sense | CounterExample | EntryComment]) -> int:
    """The number for a new sense, counter-example or comment, given the existing ones."""
    return max((item.id for item in items), default=0) + 1


def validate_entry(entry: Entry, pos: str = ADJECTIVE) -> Entry:
    """The entry itself, if it is consistent. Raises `Refused` otherwise.

    Numbers must be unique, each sense well formed, and no noun in two accepted senses.
    """
    for items in (entry.senses, entry.counter_examples, entry.marks, entry.comments):
        if len({item.id for item in items}) < len(items):
            message = _("Two senses or notes of “{adjective}” have the same number.")
            raise Refused(message.format(adjective=entry.adjective))
    for sense in entry.senses:
        _check_sense(entry.adjective, sense, pos)

    owners: dict[str, int] = {}
    for sense in entry.accepted:
        for noun in sense.nouns:
            if owners.setdefault(noun, sense.id) != sense.id:
                message = _(
                    "“{noun}” would belong to accepted senses {first} and {second} of "
                    "“{adjective}”. Drop it from one of them first."
                )
                message = message.format(
                    noun=briefly(noun),
                    first=owners[noun],
                    second=sense.id,
                    adjective=entry.adjective,
                )
                raise InvalidSense(message, sense.id, noun)
    return entry


def check_part_of_speech(entry: Entry, pos: str) -> Entry:
    """The entry itself, if its word class and relations fit `pos`. Raises `Refused` otherwise."""
    if entry.ruling and entry.ruling.word_class not in WORD_CLASSES[pos]:
        message = worded("“{adjective}”: no adjective is in the word class {name}.", pos)
        raise Refused(message.format(adjective=entry.adjective, name=entry.ruling.word_class))
    if not is_adjective(pos):  # Any text can be an adjective's noun.
        for noun in listed_in(entry.senses):
            if word_pos_of(noun) != pos:
                raise Refused(f"“{entry.adjective}”: {lacks_relation(noun, pos)}")
    return entry


def _check_sense(adjective: str, sense: Sense, pos: str) -> None:
    twice = next((n for n, times in Counter(sense.listed).items() if times > 1), "")
    if adjective not in sense.words:
        message = _("“{adjective}” must be among the near-synonyms of its sense {id}.")
    elif sense.is_accepted and not sense.nouns:
        message = worded("Sense {id} of “{adjective}” needs a noun to be accepted.", pos)
    elif twice:
        message = _(
            "Sense {id} of “{adjective}” lists “{noun}” twice. "
            "Remove it from “nouns” or from “dropped”."
        )
    else:
        return
    raise InvalidSense(
        message.format(adjective=adjective, id=sense.id, noun=twice), sense.id, twice
    )
