"""What a language model may sort in an entry, and the edit that takes its suggestion."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from induction.core.review.edits.suggestions import NounsToTake, TakeSuggestion
from induction.core.review.entries import Entry, Sense, listed_in
from induction.core.review.history import HistoryStep, steps_in_force
from induction.core.review.values import without
from induction.core.suggestions.questions import KnownSense
from induction.core.suggestions.replies import Suggestion


@dataclass(frozen=True)
class OpenToSuggestion:
    """An entry, with its history in order."""

    entry: Entry
    history: Sequence[HistoryStep]

    @cached_property
    def edits(self) -> list[HistoryStep]:
        return [step for step in steps_in_force(self.history) if step.edit]

    @cached_property
    def kept(self) -> list[Sense]:
        """The live senses that hold a person's work, which a model can only add to."""
        edited = {
            sense.id
            for step in self.edits
            if not isinstance(step.edit, TakeSuggestion)
            for sense in step.change.after.senses
        }
        return [
            sense
            for sense in self.entry.live
            if sense.is_accepted or sense.id in edited or (sense.gloss and not sense.suggested_by)
        ]

    @property
    def may_add_senses(self) -> bool:
        return not self.entry.accepted

    @property
    def known(self) -> list[KnownSense]:
        """The senses that a model is told of. Where some are accepted, it is told of no others."""
        senses = self.entry.accepted or self.kept
        return [KnownSense(sense.id, sense.gloss, sense.nouns) for sense in senses]

    @cached_property
    def placed(self) -> set[str]:
        """The nouns that people have sorted or dropped."""
        return set(listed_in(self.kept))

    def taking(self, suggestion: Suggestion, *, model: str, key: str) -> TakeSuggestion | None:
        """The edit for as much of it as still applies. None if nothing does, or it was taken."""
        if any(isinstance(s.edit, TakeSuggestion) and s.edit.key == key for s in self.edits):
            return None
        known = {sense.number for sense in self.known}
        parts = tuple(
            NounsToTake(nouns, sense.number, sense.gloss)
            for sense in suggestion
            if (self.may_add_senses if sense.number is None else sense.number in known)
            and (nouns := without(sense.collocates, self.placed))
        )
        replaces = tuple(sense.id for sense in self.entry.live if sense not in self.kept)
        return TakeSuggestion(model, key, parts, replaces) if parts else None
