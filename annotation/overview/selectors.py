"""What is waiting for a person in their campaigns."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.adjudication.selectors import discussions_of, disputes, not_asked_of, open_questions
from annotation.campaigns.models import RUNNING, Assignment, CampaignState, Item, Member
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.campaigns.selectors.answers import OwnProgress, free_slots, own_progress
from annotation.core.campaigns.resolution import AWAITING_DECISION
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


def memberships_by_urgency(user: User) -> QuerySet[Member]:
    """Those in which something waits come first. Other drafts and closed ones are left out."""
    campaign, member = OuterRef("campaign"), OuterRef(OuterRef("pk"))
    disputed = Item.objects.filter(
        not_asked_of(member), campaign=campaign, resolution__in=AWAITING_DECISION
    )
    own = Assignment.objects.filter(holder=OuterRef("pk"))
    discussed = own.independent().filter(item__in=open_questions().values("item"))
    to_answer = Q(Exists(own.unanswered())) | Exists(free_slots(campaign, member))
    waits = (
        Q(Exists(disputed), adjudicates=True)
        | Q(Exists(discussed), annotates=True)
        | Q(to_answer, annotates=True, campaign__state=CampaignState.OPEN)
    )
    running = Q(campaign__state__in=RUNNING)
    return (
        user.memberships.filter(Q(annotates=True) | Q(adjudicates=True))
        .alias(waits=waits)
        .filter(running | Q(waits=True))
        .select_related("campaign")
        .order_by("-waits", "-campaign_id")
    )
