"""Campaigns that have a usage in common, so that the labels of one give away the other's."""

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


def are_twins(first: Campaign, second: Campaign) -> bool:
    """Whether they have the same word in the same sentence, however each was made."""
    versions = (
        _ItemsVersion(each.pk, each.created_at, each.size, each.item_edits)
        for each in (first, second)
    )
    return _share_a_usage(*sorted(versions))


@lru_cache(maxsize=4096)
def _share_a_usage(first: _ItemsVersion, second: _ItemsVersion) -> bool:
    return _usages_of(first).intersection(_usages_of(second)).exists()


def _usages_of(version: _ItemsVersion) -> QuerySet[ItemUsage, Any]:
    usages = ItemUsage.objects.filter(item__campaign=version.campaign_id).order_by()
    return usages.values_list("item__lemma", _unspaced("text"))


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
