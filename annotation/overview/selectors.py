"""What is waiting for a person in their campaigns."""

from dataclasses import dataclass

from django.db.models import Q

from annotation.adjudication.selectors import discussions_of, disputes
from annotation.campaigns.models import CampaignState, Item
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.campaigns.selectors.answers import OwnProgress, own_progress
from huwic_base.accounts.models import User


@dataclass(frozen=True)
class Waiting:
    access: CampaignAccess
    progress: OwnProgress | None
    discussions: list[Item]
    disputes: int | None


def waiting_in(access: CampaignAccess) -> Waiting | None:
    member, campaign = access.member, access.campaign
    if (
        not member
        or campaign.state == CampaignState.DRAFT
        or not (member.annotates or member.adjudicates)
    ):
        return None
    return Waiting(
        access,
        progress=own_progress(member) if member.annotates else None,
        discussions=list(discussions_of(access.user).filter(campaign=campaign)),
        disputes=disputes(access).count() if member.adjudicates else None,
    )


def waiting_for(user: User) -> list[Waiting]:
    """Closed campaigns are left out once nothing in them needs this person."""
    members = user.memberships.filter(Q(annotates=True) | Q(adjudicates=True))
    accesses = [
        CampaignAccess(user, member.campaign, member)
        for member in members.select_related("campaign").order_by("-campaign")
    ]
    return [
        waiting
        for waiting in map(waiting_in, accesses)
        if waiting
        and (
            waiting.access.campaign.state != CampaignState.CLOSED
            or waiting.disputes
            or waiting.discussions
        )
    ]
