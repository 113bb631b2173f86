"""How independent answers become a final label."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from annotation.core.formats.labels import ABSTENTIONS, as_final


class Resolution(StrEnum):
    OPEN = "open"
    DISPUTED = "disputed"
    DISCUSSED = "discussed"
    UNANIMOUS = "unanimous"
    SINGLE = "single"
    TIE_BREAK = "tie_break"
    ADJUDICATED = "adjudicated"
    IMPORTED = "imported"
    DROPPED = "dropped"
    UNANNOTATED = "unannotated"
    """Drawn for a lexical sample, but put to nobody."""


AWAITING_DECISION = (Resolution.DISPUTED, Resolution.DISCUSSED)
DECIDED = (Resolution.ADJUDICATED, Resolution.DROPPED)
FROZEN = (Resolution.DISCUSSED, Resolution.ADJUDICATED, Resolution.IMPORTED, Resolution.DROPPED)
"""A person has acted on the item, so answers no longer change and no longer change it."""


class Outcome(NamedTuple):
    resolution: Resolution
    label: str = ""


def resolve(answers: Sequence[str], *, tie_break: str = "") -> Outcome:
    """The outcome of an item's slots, of which the unanswered ones are empty strings.

    `tie_break` is the presupposed label, where the campaign lets it settle disagreements.

    >>> resolve(["same", "4"])
    Outcome(resolution=<Resolution.UNANIMOUS: 'unanimous'>, label='same')
    >>> resolve(["same", "bad"], tie_break="same").resolution.value
    'disputed'
    """
    if not answers or not all(answers):
        return Outcome(Resolution.OPEN)
    if any(answer in ABSTENTIONS for answer in answers):
        return Outcome(Resolution.DISPUTED)
    votes = set(map(as_final, answers))
    if len(votes) == 1:
        return Outcome(Resolution.UNANIMOUS if len(answers) > 1 else Resolution.SINGLE, *votes)
    if tie_break in votes:
        return Outcome(Resolution.TIE_BREAK, tie_break)
    return Outcome(Resolution.DISPUTED)
