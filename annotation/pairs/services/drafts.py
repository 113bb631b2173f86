"""Changing the pairs of a draft: swapping sentences and dropping items."""

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, CampaignState, Item, ItemUsage
from annotation.campaigns.services.items import replace_usage
from annotation.campaigns.services.locks import lock_preparation
from annotation.pairs.selectors.ruled_out import ruled_out_items
from annotation.pairs.selectors.sources import (
    alternatives_to,
    drawn_origin_of,
    similarity_after_swap,
)
from huwic_base.errors import Refused


@transaction.atomic
def swap_sentence(usage: ItemUsage, key: str) -> None:
    """Put one of `alternatives_to(usage)` in its place."""
    _lock_draft(usage.item.campaign)
    _count_item_edits(usage.item.campaign)
    usage.refresh_from_db()  # The item's other sentence may have been swapped meanwhile.
    usage.item.refresh_from_db()
    draft = alternatives_to(usage).draft(key)
    usage.item.similarity = similarity_after_swap(usage)(draft.noun)
    usage.item.save(update_fields=["similarity"])
    if draft.noun != usage.noun:
        _note_uncounted_swap(usage.item.campaign)
    replace_usage(usage, draft)


@transaction.atomic
def drop_item(item: Item) -> None:
    _lock_draft(item.campaign)
    _count_item_edits(item.campaign)
    item.delete()


@transaction.atomic
def drop_ruled_out_items(campaign: Campaign) -> int:
    """Drop the items that the review has ruled out. Gives their number."""
    _lock_draft(campaign)
    items = ruled_out_items(campaign)
    campaign.items.filter(pk__in=items).delete()
    _count_item_edits(campaign, len(items))
    return len(items)


def _lock_draft(campaign: Campaign) -> None:
    lock_preparation(campaign)
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
    if campaign.state != CampaignState.DRAFT:
        raise Refused(_("Items can only be changed before the campaign opens."))


def _count_item_edits(campaign: Campaign, edits: int = 1) -> None:
    campaign.item_edits += edits
    campaign.save(update_fields=["item_edits"])


def _note_uncounted_swap(campaign: Campaign) -> None:
    """Counting reads whole inventories, which is too much for a request. The release does it."""
    campaign.origin = msgspec.structs.replace(drawn_origin_of(campaign), has_uncounted_swaps=True)
    campaign.save(update_fields=["origin_json"])
