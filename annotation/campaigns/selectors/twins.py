"""Campaigns that have a usage in common, so that the labels of one give away the other's."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, TextField, Value
from django.db.models.functions import Replace

from annotation.campaigns.models import Campaign, CampaignState, Item, ItemUsage, Member, Purpose


class _ItemsVersion(NamedTuple):
    """Changes whenever the campaign's items do."""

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
    return _usages_of([own]).intersection(_usages_of(others)).exists()


def _usages_of(versions: Iterable[_ItemsVersion]) -> QuerySet[ItemUsage, Any]:
    usages = ItemUsage.objects.filter(item__campaign__in=[each.campaign_id for each in versions])
    return usages.order_by().values_list("item__lemma", _unspaced("text"))


def not_asked_elsewhere(items: QuerySet[Item], member: Member) -> QuerySet[Item]:
    """Without those that have a usage of another unclosed campaign in which they annotate."""
    others = Member.objects.filter(user=member.user_id, annotates=True).exclude(pk=member.pk)
    asked = ItemUsage.objects.alias(sentence=_unspaced("text")).filter(
        item__campaign__in=others.exclude(campaign__state=CampaignState.CLOSED).values("campaign"),
        item__purpose=Purpose.DATA,
        item__lemma=OuterRef("item__lemma"),
        sentence=_unspaced(OuterRef("text")),
    )
    return items.exclude(Exists(ItemUsage.objects.filter(Exists(asked), item=OuterRef("pk"))))


def _unspaced(text: str | OuterRef) -> Replace:
    """Some formats put spaces around punctuation."""
    return Replace(text, Value(" "), output_field=TextField())
