"""How independent answers become a final label, or a dispute.

An adjudicator settles a dispute in `annotation.adjudication.services.decide`.
"""

from collections.abc import Container, Sequence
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
    OUTDATED = "outdated"
    """Its answers agree on a label that has been withdrawn."""
    REOPENED = "reopened"
    """Its label was final, but the labels have changed, and an adjudicator is to look again."""


AWAITING_RETAGGING = (Resolution.OUTDATED, Resolution.REOPENED)
"""The item keeps its former label in the place of the final one, but that does not count."""
AWAITING_DECISION = (Resolution.DISPUTED, Resolution.DISCUSSED, *AWAITING_RETAGGING)
DECIDED = (Resolution.ADJUDICATED, Resolution.DROPPED)
FROZEN = (Resolution.DISCUSSED, Resolution.REOPENED, Resolution.IMPORTED, *DECIDED)
"""A person has acted on the item, so answers no longer change and no longer change it."""


class ResolvedLabel(NamedTuple):
    """What an item's answers have come to."""

    resolution: Resolution
    label: str = ""
    """The final label, if there is one yet."""


def resolve(
    votes: Sequence[str], *, tie_break: str = "", withdrawn: Container[str] = ()
) -> ResolvedLabel:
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
        if votes[0] in withdrawn:
            return ResolvedLabel(Resolution.OUTDATED, votes[0])
        resolution = Resolution.UNANIMOUS if len(votes) > 1 else Resolution.SINGLE
        return ResolvedLabel(resolution, votes[0])
    if tie_break in votes:
        return ResolvedLabel(Resolution.TIE_BREAK, tie_break)
    return ResolvedLabel(Resolution.DISPUTED)
