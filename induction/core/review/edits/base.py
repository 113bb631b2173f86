"""What all edits have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from induction.core.review.entries import Attribution, Entry, Sense, SenseState, validate_entry
from induction.core.review.values import Id, Word, unique, without

Words = Annotated[tuple[Word, ...], Meta(min_length=1)]


@dataclass(frozen=True)
class EditContext:
    """What an edit needs besides the entry: its author and time, and the vague nouns."""

    attribution: Attribution
    vague_nouns: frozenset[str] = frozenset()


class Edit(Struct, frozen=True, forbid_unknown_fields=True, tag_field="action"):
    """A change to an entry. Its `tag` is the `action` in requests and stored histories.

    An edit states the wanted result, so applying it twice is the same as applying it once.
    """

    def apply(self, entry: Entry, context: EditContext) -> Entry:
        """The entry after this edit. Raises a `HuwicError` if the edit is not possible."""
        return validate_entry(self._change(entry, context))

    def relies_on(self, entry: Entry) -> set[int]:
        """The ids of the senses that nobody else may have changed since its author saw them."""
        return set()

    def describe(self) -> str:
        """A line for the history, in the reader's language."""
        raise NotImplementedError

    def _change(self, entry: Entry, context: EditContext) -> Entry:
        raise NotImplementedError


def with_senses(entry: Entry, *senses: Sense) -> Entry:
    """The entry with these senses in place of those of the same number, or added."""
    by_id = {sense.id: sense for sense in (*entry.senses, *senses)}
    return replace(entry, senses=tuple(by_id.values()))


def with_nouns(sense: Sense, nouns: Iterable[str]) -> Sense:
    """The sense with these nouns added, or restored if they were dropped."""
    kept = unique([*sense.nouns, *nouns])
    return replace(sense, nouns=kept, dropped=without(sense.dropped, kept))


def without_nouns(sense: Sense, nouns: Iterable[str]) -> Sense:
    """The sense with these nouns moved to its dropped ones."""
    kept = without(sense.nouns, nouns)
    return replace(sense, nouns=kept, dropped=sense.dropped + without(sense.nouns, kept))


def live_sense(entry: Entry, sense_id: int) -> Sense:
    """The entry's sense of this number. Raises `Refused` if it is rejected or merged."""
    sense = entry.sense(sense_id)
    if not sense.is_live:
        raise Refused(_("Sense {id} is rejected or merged. Reopen it first.").format(id=sense_id))
    return sense


class SenseEdit(Edit, frozen=True):
    """An edit of the one sense whose number it holds."""

    sense: Id

    def relies_on(self, entry: Entry) -> set[int]:
        return {self.sense}


def with_state(sense: Sense, state: SenseState, context: EditContext, reason: str = "") -> Sense:
    """The sense in this state, attributed to the edit's author unless nothing changes."""
    if (sense.state, sense.reason) == (state, reason):
        return sense
    return replace(sense, state=state, reason=reason, decided=context.attribution)
