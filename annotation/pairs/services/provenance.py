"""Counting the senses behind a campaign after its first draw."""

from django.db import transaction
from msgspec.structs import replace

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.locks import lock_preparation
from annotation.core.pairs.origins import DrawnPairs
from annotation.pairs.selectors.inventories import inventories_of, provenance_of, words_to_pair


def with_senses_counted(origin: DrawnPairs, campaign: Campaign) -> DrawnPairs:
    """The earlier counts stay, since the earlier items rest on the senses as they were then."""
    latest = {each.inventory: replace(each, after_draw=False) for each in origin.senses}
    counted = (provenance_of(each, words_to_pair(each)) for each in inventories_of(campaign))
    new = (replace(each, after_draw=True) for each in counted if each != latest.get(each.inventory))
    return replace(origin, senses=(*origin.senses, *new), has_uncounted_swaps=False)


@transaction.atomic
def record_missing_provenance(campaign: Campaign) -> None:
    """If the draw or a swap kept no count, and the inventories are all still there."""
    lock_preparation(campaign)
    campaign.refresh_from_db()
    origin = campaign.origin
    if not isinstance(origin, DrawnPairs) or (origin.senses and not origin.has_uncounted_swaps):
        return
    if len(inventories_of(campaign)) == len(origin.inventories):
        campaign.origin = with_senses_counted(origin, campaign)
        campaign.save(update_fields=["origin_json"])
