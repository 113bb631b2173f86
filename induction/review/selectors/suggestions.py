"""A language model's suggestions in an inventory, and what became of them."""

from dataclasses import dataclass
from operator import attrgetter

import msgspec
from django.db.models import Prefetch, Q

from induction.core.review.edits.suggestions import TakeSuggestion
from induction.core.review.entries import MODEL_ORIGIN, EntryState
from induction.core.review.suggestions import OpenToSuggestion
from induction.core.review.uptake import tallies_of
from induction.core.review.values import without
from induction.core.suggestions.uptake import Uptake, uptakes
from induction.review.models import Adjective, AdjectiveQuestion, Inventory
from induction.review.selectors.history import steps_of


@dataclass(frozen=True)
class WaitingSuggestion:
    edit: TakeSuggestion
    left_out: tuple[str, ...]
    """The collocates that the model was asked about, and put in no sense."""

    @property
    def edit_json(self) -> str:
        return msgspec.json.encode(self.edit).decode()


def open_to_suggestion(adjective: Adjective) -> OpenToSuggestion:
    return OpenToSuggestion(adjective.entry, steps_of(adjective))


def waiting_suggestion(adjective: Adjective) -> WaitingSuggestion | None:
    """The latest one, unless it has been taken or the linguists' own work has overtaken it."""
    answered = (each for each in adjective.questions.all() if each.replied_at)
    row = max(answered, key=attrgetter("replied_at"), default=None)
    if row is None or adjective.entry.is_set_aside:
        return None
    edit = open_to_suggestion(adjective).taking(row.suggestion, model=row.model, key=row.key)
    if edit is None:
        return None
    suggested = [noun for sense in row.suggestion for noun in sense.collocates]
    return WaitingSuggestion(edit, without(row.question.phrases, suggested))


def uptakes_in(inventory: Inventory) -> tuple[Uptake, ...]:
    """For each model, over the words whose review has begun."""
    answered = AdjectiveQuestion.objects.exclude(replied_at=None).defer("content")
    is_concerned = Q(pk__in=answered.values("word")) | Q(content__icontains=MODEL_ORIGIN)
    rows = inventory.adjectives.filter(is_concerned).exclude(state=EntryState.OPEN)
    return uptakes(
        tally
        for row in rows.prefetch_related("revisions__author", Prefetch("questions", answered))
        for tally in tallies_of(
            row.entry,
            steps_of(row),
            [(each.model, each.suggestion) for each in row.questions.all()],
        )
    )
