"""A language model's suggestion for an adjective."""

from dataclasses import dataclass

import msgspec

from induction.core.review.edits.suggestions import TakeSuggestion
from induction.core.review.suggestions import OpenToSuggestion
from induction.core.review.values import without
from induction.review.models import Adjective
from induction.review.selectors.history import standing_edits


@dataclass(frozen=True)
class WaitingSuggestion:
    edit: TakeSuggestion
    left_out: tuple[str, ...]
    """The collocates that the model was asked about, and put in no sense."""

    @property
    def edit_json(self) -> str:
        return msgspec.json.encode(self.edit).decode()


def open_to_suggestion(adjective: Adjective) -> OpenToSuggestion:
    """For many, prefetch `revisions__author`."""
    return OpenToSuggestion(adjective.entry, standing_edits(adjective))


def waiting_suggestion(adjective: Adjective) -> WaitingSuggestion | None:
    """The latest one, unless it has been taken or the linguists' own work has overtaken it."""
    row = adjective.questions.exclude(replied_at=None).order_by("replied_at").last()
    if row is None or adjective.entry.is_set_aside:
        return None
    edit = open_to_suggestion(adjective).taking(row.suggestion, model=row.model, key=row.key)
    if edit is None:
        return None
    suggested = [noun for sense in row.suggestion for noun in sense.collocates]
    return WaitingSuggestion(edit, without(row.question.phrases, suggested))
