"""Sense distinctions that annotators keep overturning, for the linguists who made them.

A flag tells how others answered, and invites a change to the inventory. So an adjective's flags
wait until neither can reach anyone who may still answer or decide an item of that adjective.
"""

from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet

from annotation.core.agreement.overturning import MIN_OVERTURNED, MIN_OVERTURNED_SHARE, SETTLED
from annotation.core.resolution import AWAITING_DECISION, FROZEN, Resolution
from annotation.models import Campaign, Item, Member, Purpose, State
from annotation.selectors.standing import Standing
from huwic_base.accounts.models import Role, User


@dataclass(frozen=True, slots=True)
class Overturned:
    campaign: Campaign
    lemma: str
    distinction: str
    presupposed: str
    overturned: int
    settled: int
    review_url: str = ""


def overturned_distinctions(user: User, campaign: Campaign | None = None) -> list[Overturned]:
    """Of all campaigns or of one, the most often overturned first."""
    if not user.is_linguist:
        return []
    items = Item.objects.filter(purpose=Purpose.DATA, resolution__in=SETTLED)
    if campaign:
        items = items.filter(campaign=campaign)
    against = Count("pk", filter=~Q(final_label=F("presupposed")))
    rows = (
        items.exclude(presupposed="")
        .exclude(distinction="")
        .values("campaign", "lemma", "distinction", "presupposed")
        .annotate(settled=Count("*"), overturned=against)
        .filter(overturned__gte=MIN_OVERTURNED, overturned__gt=F("settled") * MIN_OVERTURNED_SHARE)
        .order_by("-overturned", "settled", "lemma", "distinction", "campaign")
    )
    withheld = set(_swayable_items(user).values_list("lemma", flat=True).distinct())
    flagged = [row for row in rows if row["lemma"] not in withheld]
    campaigns = Campaign.objects.in_bulk({row["campaign"] for row in flagged})
    return [Overturned(**{**row, "campaign": campaigns[row["campaign"]]}) for row in flagged]


def _swayable_items(user: User) -> QuerySet[Item]:
    """In any campaign: a pilot's flag says as much about the same adjective in the next one."""
    own = [
        member.campaign
        for member in user.memberships.select_related("campaign")
        if not Standing(user, member.campaign, member).sees_presupposed
    ]
    insiders = Member.objects.filter(
        Q(sees_inventories=True) | ~Q(user__role=Role.ANNOTATOR), annotates=True
    )
    running = Q(campaign__state__in=[State.OPEN, State.PAUSED], purpose=Purpose.DATA)
    unfinished = Q(resolution__in=[Resolution.OPEN, *AWAITING_DECISION])
    insider_may_revise = Q(campaign__in=insiders.values("campaign")) & ~Q(resolution__in=FROZEN)
    swayable = Q(campaign__in=own) | running & (unfinished | insider_may_revise)
    return Item.objects.filter(swayable).order_by()
