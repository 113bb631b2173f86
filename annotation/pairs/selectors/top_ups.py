"""What a top-up has to add, by the final labels so far."""

from typing import Any, NamedTuple

import msgspec
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item, Purpose
from annotation.core.campaigns.resolution import Resolution
from annotation.core.formats.labels import DIFFERENT, PAIR_LABELS, SAME
from annotation.core.pairs.bands import Shortfall
from annotation.core.pairs.recipe import TopUp
from annotation.pairs.selectors.inventories import inventories_of, items_from
from annotation.pairs.selectors.sources import drawn_origin_of
from huwic_base.errors import BadInput
from induction.review.models import Inventory


class Need(NamedTuple):
    """What one inventory is to add: the bands to fill, or else the top-up's label."""

    top_up: TopUp
    shortfall: Shortfall | None = None


def top_up_needs(campaign: Campaign, top_up: TopUp) -> dict[Inventory, Need]:
    """For each inventory that is short of something. Raises `BadInput` if none is."""
    origin = drawn_origin_of(campaign)
    needs: dict[Inventory, Need] = {}
    for inventory in inventories_of(campaign):
        is_matched, items = origin.is_matched(inventory.name), items_from(campaign, inventory)
        if is_matched and (shortfall := _shortfall_of(campaign, items, top_up.label)):
            needs[inventory] = Need(top_up, shortfall)
        elif label := top_up.label or ("" if is_matched else _rarer_label(items)):
            needs[inventory] = Need(msgspec.structs.replace(top_up, label=label))
    if not needs:
        message = _("Neither label is short of final answers. Say which one to add.")
        raise BadInput(message, field="label")
    return needs


def _rarer_label(items: QuerySet[Item]) -> str:
    """The rarer final label, or nothing while they are even."""
    counts = items.filter(purpose=Purpose.DATA).aggregate(
        same=Count("pk", Q(final_label=SAME)), different=Count("pk", Q(final_label=DIFFERENT))
    )
    return "" if counts[SAME] == counts[DIFFERENT] else min(PAIR_LABELS, key=counts.__getitem__)


def _shortfall_of(campaign: Campaign, items: QuerySet[Item], label: str = "") -> Shortfall | None:
    """What the bands of these items, whose labels were matched, lack, if they lack anything.

    Final labels count, and the presupposed ones of top-ups that still await theirs.
    """
    origin = drawn_origin_of(campaign)
    items = items.filter(purpose=Purpose.DATA, similarity__isnull=False).order_by()
    first_draw = campaign.size - sum(top_up.items for top_up in origin.top_ups)
    awaited = items.filter(ordinal__gte=first_draw, final_label="").exclude(
        resolution__in=[Resolution.DROPPED, Resolution.UNANNOTATED]
    )
    final = items.filter(final_label__in=PAIR_LABELS).values_list("final_label", "similarity")
    rows: list[Any] = [*final, *awaited.values_list("presupposed", "similarity")]
    shortfall = Shortfall(rows, only=label)
    return shortfall if final and shortfall.lacking() else None
