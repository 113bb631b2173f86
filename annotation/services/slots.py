"""Keeps one slot for each wanted answer, and each item's resolution in step with its slots."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.db import connection, transaction

from annotation.core.resolution import FROZEN, Outcome, resolve
from annotation.models import Assignment, Campaign, Item, Kind, State, TieBreak
from annotation.selectors.sense_lists import merges_in

_LOCK_CLASS = 1  # of advisory locks, whose second key is a campaign's id

# Ordinals are shuffled, so any 100 of them in a row hold the overlap's exact share, and raising
# the share only adds items. Multiplying spreads the share over a campaign of fewer than 100.
_WANTED = """
    SELECT item.id, item.ordinal, CASE
        WHEN item.purpose <> 'data' OR item.resolution = ANY(%(frozen)s) THEN 0
        WHEN item.overlap IS NOT NULL THEN item.overlap
        WHEN item.ordinal::bigint * 61 %% 100 < %(percent)s THEN %(overlap)s
        ELSE 1
    END AS slots
    FROM annotation_item item WHERE item.campaign_id = %(campaign)s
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


def hold_still(campaign: Campaign) -> None:
    """Reload a campaign, and keep answers and other changes out until the transaction ends."""
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCK_CLASS, campaign.pk])


def wait_while_held_still(assignment_id: int) -> None:
    """The other side of `hold_still`, which any number of answers can share."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_advisory_xact_lock_shared(%s, campaign_id::integer)"
            " FROM annotation_assignment WHERE id = %s",
            [_LOCK_CLASS, assignment_id],
        )


@transaction.atomic
def lay_out(campaign: Campaign) -> None:
    """Call after any change to a campaign's items, overlap or tie-break. No answer is lost."""
    hold_still(campaign)
    if campaign.state == State.DRAFT:
        return
    wanted: dict[str, Any] = {
        "campaign": campaign.pk,
        "overlap": campaign.overlap,
        "percent": campaign.overlap_percent,
        "frozen": list(FROZEN),
    }
    with connection.cursor() as cursor:
        cursor.execute(_REMOVE_SURPLUS, wanted)
        cursor.execute(_ADD_MISSING, wanted)
        cursor.execute("ANALYZE (SKIP_LOCKED) annotation_assignment")
    _settle_answered_items(campaign)


def outcome_of(
    campaign: Campaign, presupposed: str, answers: Iterable[str], merges: Mapping[str, str]
) -> Outcome:
    breaks_ties = campaign.tie_break == TieBreak.PRESUPPOSED
    return resolve(
        [merges.get(label, label) for label in answers],
        tie_break=presupposed if breaks_ties else "",
    )


def _settle_answered_items(campaign: Campaign) -> None:
    answered = campaign.assignments.independent().values("item")
    items = campaign.items.filter(pk__in=answered).exclude(resolution__in=FROZEN)
    answers = defaultdict(list)
    slots = Assignment.objects.filter(item__in=items, kind=Kind.DATA)
    for item_id, label in slots.values_list("item", "label"):
        answers[item_id].append(label)

    changed, merges = defaultdict(list), merges_in(campaign)
    for pk, presupposed, *stored in items.values_list(
        "pk", "presupposed", "resolution", "final_label"
    ):
        outcome = outcome_of(campaign, presupposed, answers[pk], merges)
        if list(outcome) != stored:
            changed[outcome].append(pk)
    for (resolution, label), pks in changed.items():
        Item.objects.filter(pk__in=pks).update(resolution=resolution, final_label=label)
