"""Keeps one slot for each wanted answer, and each item's resolution in step with its slots."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db import connection
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import (
    Assignment,
    AssignmentKind,
    Campaign,
    CampaignState,
    Item,
    TieBreak,
)
from annotation.core.campaigns.resolution import FROZEN, ResolvedLabel, resolve
from huwic_base.progress import SILENT, Progress

BATCH = 20_000
_FEW_SLOTS = 100  # too few to mislead the planner

# Ordinals are shuffled, so any 100 of them in a row hold the overlap's exact share, and raising
# the share only adds items. Multiplying spreads the share over a campaign of fewer than 100.
_WANTED = """
    SELECT item.id, item.ordinal, CASE
        WHEN item.purpose <> 'data' OR item.resolution = ANY(%(frozen)s) THEN 0
        WHEN item.overlap IS NOT NULL THEN item.overlap
        WHEN item.ordinal::bigint * 61 %% 100 < %(percent)s THEN %(overlap)s
        ELSE 1
    END AS slots
    FROM annotation_item item
    WHERE item.campaign_id = %(campaign)s AND item.ordinal >= %(start)s AND item.ordinal < %(stop)s
"""

_ADD_MISSING = f"""
    INSERT INTO annotation_assignment (campaign_id, item_id, ordinal)
    SELECT %(campaign)s, wanted.id, wanted.ordinal
    FROM ({_WANTED}) wanted, generate_series(1, wanted.slots - (
        SELECT count(*) FROM annotation_assignment WHERE item_id = wanted.id AND kind = 'data'
    ))
"""

# Answered slots are counted first and free ones last, so that those are the first to go.
_REMOVE_SURPLUS = f"""
    DELETE FROM annotation_assignment WHERE answered_at IS NULL AND id IN (
        SELECT id FROM (
            SELECT slot.id, wanted.slots, row_number() OVER (
                PARTITION BY slot.item_id ORDER BY slot.answered_at, slot.holder_id
            ) AS place
            FROM ({_WANTED}) wanted JOIN annotation_assignment slot ON slot.item_id = wanted.id
            WHERE slot.kind = 'data'
        ) ranked WHERE place > slots
    )
"""


def update_slots(
    campaign: Campaign, ordinals: range | None = None, progress: Progress = SILENT
) -> None:
    """Add and remove slots after a change, for these ordinals or all. No answer is lost.

    The caller holds `lock_campaign` or, for items that nobody else can see yet, `lock_settings`.
    """
    if campaign.state == CampaignState.DRAFT:
        return
    ordinals = range(campaign.size) if ordinals is None else ordinals
    batches = [ordinals[start : start + BATCH] for start in range(0, len(ordinals), BATCH)]
    wanted: dict[str, Any] = {
        "campaign": campaign.pk,
        "overlap": campaign.overlap,
        "percent": campaign.overlap_percent,
        "frozen": list(FROZEN),
    }
    progress.stage(_("Sharing out the work"), len(ordinals))
    with connection.cursor() as cursor:
        added = 0
        for batch in batches:
            wanted |= {"start": batch.start, "stop": batch.stop}
            cursor.execute(_REMOVE_SURPLUS, wanted)
            cursor.execute(_ADD_MISSING, wanted)
            added += cursor.rowcount
            progress.advance(len(batch))
        if added > _FEW_SLOTS:
            cursor.execute("ANALYZE (SKIP_LOCKED) annotation_assignment")
    progress.stage(_("Updating the labels"), len(ordinals))
    for batch in batches:
        resolve_items(campaign, campaign.items.filter(ordinal__range=(batch[0], batch[-1])))
        progress.advance(len(batch))


def resolve_answers(
    campaign: Campaign,
    presupposed: str,
    answers: Iterable[str],
    votes: Mapping[str, str],
    withdrawn: Set[str],
) -> ResolvedLabel:
    """What an item's answers come to. `votes` and `withdrawn` come from the campaign's task."""
    breaks_ties = campaign.tie_break == TieBreak.PRESUPPOSED
    return resolve(
        [votes.get(label, label) for label in answers],
        tie_break=presupposed if breaks_ties else "",
        withdrawn=withdrawn,
    )


def resolve_items(campaign: Campaign, items: QuerySet[Item]) -> None:
    """Resolve these items anew from their answers, while the campaign is locked."""
    slots = Assignment.objects.filter(
        item__in=items.exclude(resolution__in=FROZEN), kind=AssignmentKind.DATA
    )
    rows = (
        slots.values_list("item", "item__presupposed", "item__resolution", "item__final_label")
        .annotate(labels=ArrayAgg("label"))
        .alias(answers=Count("answered_at"))
        .filter(answers__gt=0)
    )
    changed, votes = defaultdict(list), campaign.task.votes(campaign)
    withdrawn = campaign.task.label_changes(campaign).withdrawn
    for pk, presupposed, resolution, label, labels in rows.iterator():
        resolved = resolve_answers(campaign, presupposed, labels, votes, withdrawn)
        if resolved != (resolution, label):
            changed[resolved].append(pk)
    for (resolution, label), pks in changed.items():
        Item.objects.filter(pk__in=pks).update(resolution=resolution, final_label=label)
