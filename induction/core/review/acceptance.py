"""How a sense came to be accepted, as its word's history tells."""

from collections.abc import Container, Sequence
from enum import Enum, auto

from induction.core.review.edits.decisions import CountingEdit
from induction.core.review.edits.suggestions import TakeSuggestion
from induction.core.review.entries import Sense
from induction.core.review.history import HistoryStep, steps_in_force


class Acceptance(Enum):
    """Who or what vouches for an accepted sense."""

    REVIEWED = auto()
    """A linguist accepted it, or edited it once it was accepted."""
    BY_RULE = auto()
    """It had enough collocates, and nobody has edited it since."""
    UNCHECKED = auto()
    """A language model suggested it, and it was accepted in bulk."""
    IMPORTED = auto()
    """It came from a file, with no history of its acceptance."""


def acceptance_of(sense: Sense, history: Sequence[HistoryStep], runs: Container[str]) -> Acceptance:
    """`history` is in order. `runs` are the names of the runs that the inventory took in itself."""
    for step in steps_in_force(history):
        if step.edit and any(each.id == sense.id for each in step.change.after.accepted):
            is_unchecked = isinstance(step.edit, TakeSuggestion) and step.edit.unchecked
            if not (is_unchecked or isinstance(step.edit, CountingEdit)):
                return Acceptance.REVIEWED
            return Acceptance.UNCHECKED if sense.suggested_by else Acceptance.BY_RULE
    # It was accepted when the inventory was made, which leaves no step.
    return Acceptance.BY_RULE if sense.origin in runs else Acceptance.IMPORTED
