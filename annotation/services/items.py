"""Putting items into a campaign."""

import random
from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.core.items import ItemDraft
from annotation.core.resolution import Resolution
from annotation.models import Campaign, Item, State, Usage
from annotation.services import slots
from huwic_base.errors import Refused


@transaction.atomic
def add_items(campaign: Campaign, drafts: Iterable[ItemDraft]) -> int:
    """Add items in a seeded shuffle, to a draft or to a running campaign. Gives their number."""
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
    if campaign.state == State.CLOSED:
        raise Refused(_("This campaign is closed, so it takes no more items."))
    shuffled = list(drafts)
    random.Random(f"{campaign.seed} {campaign.size}").shuffle(shuffled)
    items = Item.objects.bulk_create(
        Item(
            campaign=campaign,
            ordinal=ordinal,
            resolution=Resolution.IMPORTED if draft.final_label else Resolution.OPEN,
            **{name: value for name, value in asdict(draft).items() if name != "usages"},
        )
        for ordinal, draft in enumerate(shuffled, campaign.size)
    )
    Usage.objects.bulk_create(
        Usage(item=item, position=position, **asdict(usage))
        for item, draft in zip(items, shuffled, strict=True)
        for position, usage in enumerate(draft.usages)
    )
    campaign.size += len(items)
    campaign.save(update_fields=["size"])
    slots.lay_out(campaign)
    return len(items)
