"""How independent answers become a final label, or a dispute.

An adjudicator settles a dispute in `annotation.adjudication.services.decide`.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from annotation.core.campaigns.abstentions import ABSTENTIONS


class Resolution(StrEnum):
    """How far an item has come, and how it got its final label."""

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


class ResolvedLabel(NamedTuple):
    """What an item's answers have come to."""

    resolution: Resolution
    label: str = ""
    """The final label, if there is one yet."""


def resolve(votes: Sequence[str], *, tie_break: str = "") -> ResolvedLabel:
    """An item's resolution and final label, from the label that each of its answers votes for.

    An answer that is still missing is an empty string. `tie_break` is the presupposed label, where
    the campaign lets it settle disagreements.

    >>> resolve(["same", "same"])
    ResolvedLabel(resolution=<Resolution.UNANIMOUS: 'unanimous'>, label='same')
    >>> resolve(["same", "bad"], tie_break="same").resolution.value
    'disputed'
    """
    if not votes or not all(votes):
        return ResolvedLabel(Resolution.OPEN)
    if any(vote in ABSTENTIONS for vote in votes):
        return ResolvedLabel(Resolution.DISPUTED)
    if len(set(votes)) == 1:
        resolution = Resolution.UNANIMOUS if len(votes) > 1 else Resolution.SINGLE
        return ResolvedLabel(resolution, votes[0])
    if tie_break in votes:
        return ResolvedLabel(Resolution.TIE_BREAK, tie_break)
    return ResolvedLabel(Resolution.DISPUTED)
