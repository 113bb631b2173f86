"""What is waiting for a person in their campaigns."""

from collections.abc import Iterator
from dataclasses import dataclass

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
    if not (access.annotates or access.adjudicates):
        return None
    if access.campaign.state == CampaignState.DRAFT:  # imported items can wait to be retagged
        waiting = access.adjudicates and disputes(access).count()
        return Waiting(access, None, [], waiting) if waiting else None
    annotator = access.member if access.annotates else None
    return Waiting(
        access,
        progress=own_progress(annotator) if annotator else None,
        discussions=list(discussions_of(annotator)) if annotator else [],
        disputes=disputes(access).count() if access.adjudicates else None,
    )


def waiting_for(user: User) -> Iterator[Waiting]:
    """Closed campaigns are left out once nothing in them needs this person."""
    for member in user.memberships.select_related("campaign").order_by("-campaign"):
        waiting = waiting_in(CampaignAccess(user, member.campaign, member))
        is_closed = member.campaign.state == CampaignState.CLOSED
        if waiting and (not is_closed or waiting.disputes or waiting.discussions):
            yield waiting
