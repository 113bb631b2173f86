"""What all edits have in common."""

from dataclasses import dataclass

from msgspec import Struct

from induction.core.review.entries import Attribution, Entry, validate_entry
from induction.core.review.values import Id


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


class SenseEdit(Edit, frozen=True):
    """An edit of the one sense whose number it holds."""

    sense: Id

    def relies_on(self, entry: Entry) -> set[int]:
        return {self.sense}
