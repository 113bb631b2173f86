"""Campaigns that have a usage in common, so that the labels of one give away the other's."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Replace

from annotation.campaigns.models import Campaign, ItemUsage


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
    """Without spaces, since some formats put them around punctuation."""
    usages = ItemUsage.objects.filter(item__campaign=version.campaign_id).order_by()
    unspaced = Replace("text", Value(" "), output_field=TextField())
    return usages.values_list("item__lemma", unspaced)
