"""What all edits have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from induction.core.classes.candidates import has_enough_nouns
from induction.core.corpus.collocates import ADJECTIVE, split_relation
from induction.core.corpus.parts_of_speech import is_adjective
from induction.core.corpus.spellings import Spellings
from induction.core.review.entries import (
    Attribution,
    Entry,
    Sense,
    check_part_of_speech,
    listed_in,
    validate_entry,
)
from induction.core.review.relations import with_relation
from induction.core.review.vague import in_relations_of
from induction.core.review.values import Id, unique, word_keys


@dataclass(frozen=True)
class EditContext:
    """What an edit needs besides the entry: its author and time, and what the rules go by."""

    attribution: Attribution
    vague_nouns: frozenset[str] = frozenset()
    spellings: Spellings = field(default_factory=lambda: Spellings("hu"))
    pos: str = ADJECTIVE
    counts_of: Callable[[str], Mapping[str, int]] = lambda word: {}
    """Gives a word's usages with each of its collocates."""

    def collocate(self, typed: str, entry: Entry) -> str:
        """A typed collocate as it is stored. A bare lemma gets its commonest relation."""
        if is_adjective(self.pos) or split_relation(typed)[0]:
            return typed
        counts = {**dict.fromkeys(listed_in(entry.senses), 0), **self.counts_of(entry.adjective)}
        return with_relation(typed, counts, self.spellings, self.pos)

    def has_enough_nouns(self, sense: Sense) -> bool:
        """Whether the sense passes rules 3.a and 3.b."""
        vague_nouns = in_relations_of(sense.nouns, self.vague_nouns)
        return has_enough_nouns(sense.nouns, vague_nouns, self.spellings.key)


class Edit(Struct, frozen=True, forbid_unknown_fields=True, tag_field="action"):
    """A change to an entry. Its `tag` is the `action` in requests and stored histories.

    An edit states the wanted result, so applying it twice is the same as applying it once.
    """

    def apply(self, entry: Entry, context: EditContext) -> Entry:
        """The entry after this edit. Raises a `HuwicError` if the edit is not possible."""
        changed = self._spelt_as_in(entry, context)._change(entry, context)
        return check_part_of_speech(validate_entry(changed, context.pos), context.pos)

    def relies_on(self, entry: Entry) -> set[int]:
        """The ids of the senses that nobody else may have changed since its author saw them."""
        return set()

    def describe(self) -> str:
        """A line for the history, in the reader's language."""
        raise NotImplementedError

    def describe_for(self, pos: str) -> str:
        """`describe`, for a word of this part of speech."""
        return self.describe()

    def _spelt_as_in(self, entry: Entry, context: EditContext) -> "Edit":
        """The edit with its nouns, if it has any, in the spellings that the entry has for them."""
        typed = [context.collocate(noun, entry) for noun in word_keys(getattr(self, "nouns", ()))]
        if not typed:
            return self
        spellings = context.spellings
        listed = dict.fromkeys(listed_in(entry.senses))
        known = spellings.by_key([*listed, *typed])
        nouns = (noun if noun in listed else known[spellings.key(noun)] for noun in typed)
        return replace(self, nouns=unique(nouns))

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        raise NotImplementedError


class SenseEdit(Edit, frozen=True):
    """An edit of the one sense whose number it holds."""

    sense: Id

    def relies_on(self, entry: Entry) -> set[int]:
        return {self.sense}
