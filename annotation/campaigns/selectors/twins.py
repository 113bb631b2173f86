"""Campaigns that have a usage in common, so that the labels of one give away the other's."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.campaigns.models import Campaign, CampaignState, Item, ItemUsage, Member, Purpose
from annotation.campaigns.models.items import unspaced


class _ItemsVersion(NamedTuple):
    """Changes with the campaign's items, in the same transaction, and never comes back."""

    campaign_id: int
    created_at: datetime
    size: int
    item_edits: int


def twin_among(campaign: Campaign, others: Sequence[Campaign]) -> Campaign | None:
    """One that has the same word in the same sentence, however each was made.

    One query asks about them all, and only if there is a twin do more find it by halving.
    """
    if not (others and _share_a_usage(_version(campaign), frozenset(map(_version, others)))):
        return None
    if len(others) == 1:
        return others[0]
    half = len(others) // 2
    return twin_among(campaign, others[:half]) or twin_among(campaign, others[half:])


def _version(campaign: Campaign) -> _ItemsVersion:
    return _ItemsVersion(campaign.pk, campaign.created_at, campaign.size, campaign.item_edits)


@lru_cache(maxsize=1024)
def _share_a_usage(own: _ItemsVersion, others: frozenset[_ItemsVersion]) -> bool:
    in_others = Q(item__campaign__in=[each.campaign_id for each in others])
    own_usages = ItemUsage.objects.filter(item__campaign=own.campaign_id)
    return own_usages.filter(_occurs_again(in_others)).exists()


def not_asked_elsewhere(items: QuerySet[Item], member: Member) -> QuerySet[Item]:
    """Without those that have a usage of another unclosed campaign in which they annotate."""
    others = Member.objects.filter(user=member.user_id, annotates=True).exclude(pk=member.pk)
    unclosed = others.exclude(campaign__state=CampaignState.CLOSED).values("campaign")
    asked = _occurs_again(Q(item__campaign__in=unclosed, item__purpose=Purpose.DATA))
    return items.exclude(Exists(ItemUsage.objects.filter(asked, item=OuterRef("pk"))))


def _occurs_again(where: Q) -> Exists:
    """Whether the outer query's usage is also one of these: the same word in the same sentence."""
    usages = ItemUsage.objects.alias(sentence=unspaced("text")).filter(where)
    return Exists(
        usages.filter(item__lemma=OuterRef("item__lemma"), sentence=unspaced(OuterRef("text")))
    )
