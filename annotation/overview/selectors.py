"""What is waiting for a person in their campaigns."""

from dataclasses import dataclass

from django.db.models import Q

from annotation.adjudication.selectors import discussions_of, disputes
from annotation.campaigns.models import Item, State
from annotation.campaigns.selectors.access import Standing
from annotation.campaigns.selectors.answers import OwnProgress, own_progress
from huwic_base.accounts.models import User


@dataclass(frozen=True)
class Waiting:
    standing: Standing
    progress: OwnProgress | None
    discussions: list[Item]
    disputes: int | None


def waiting_in(standing: Standing) -> Waiting | None:
    member, campaign = standing.member, standing.campaign
    if not member or campaign.state == State.DRAFT or not (member.annotates or member.adjudicates):
        return None
    return Waiting(
        standing,
        progress=own_progress(member) if member.annotates else None,
        discussions=list(discussions_of(standing.user).filter(campaign=campaign)),
        disputes=disputes(standing).count() if member.adjudicates else None,
    )


def waiting_for(user: User) -> list[Waiting]:
    """Closed campaigns are left out once nothing in them needs this person."""
    members = user.memberships.filter(Q(annotates=True) | Q(adjudicates=True))
    standings = [
        Standing(user, member.campaign, member)
        for member in members.select_related("campaign").order_by("-campaign")
    ]
    return [
        waiting
        for waiting in map(waiting_in, standings)
        if waiting
        and (
            waiting.standing.campaign.state != State.CLOSED
            or waiting.disputes
            or waiting.discussions
        )
    ]
