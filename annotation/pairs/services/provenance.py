"""Counting the senses behind a campaign whose draw kept no count."""

from django.db import transaction
from msgspec.structs import replace

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.items import lock_preparation
from annotation.core.pairs.origins import DrawnPairs
from annotation.pairs.selectors.inventories import adjectives_of, inventories_of, provenance_of


@transaction.atomic
def record_missing_provenance(campaign: Campaign) -> None:
    """Once, from its inventories as they are now, and only if they are all still there."""
    lock_preparation(campaign)
    campaign.refresh_from_db()
    origin, inventories = campaign.origin, inventories_of(campaign)
    if not isinstance(origin, DrawnPairs) or origin.senses:
        return
    if len(inventories) == len(origin.inventories):
        counted = (provenance_of(each, adjectives_of(each)) for each in inventories)
        senses = tuple(replace(each, after_draw=True) for each in counted)
        campaign.origin = replace(origin, senses=senses)
        campaign.save(update_fields=["origin_json"])
