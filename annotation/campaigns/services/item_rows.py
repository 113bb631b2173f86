"""Storing items and their usages by COPY, which is many times quicker than INSERT."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import connection

from annotation.campaigns.models import Campaign, Item, ItemUsage
from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.core.campaigns.resolution import Resolution

_Columns = dict[str, object]


def store(campaign: Campaign, drafts: Sequence[ItemDraft]) -> None:
    """Give the drafts the campaign's next ordinals. The caller saves its new size."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id')::regclass)) "
            "FROM generate_series(1, %s)",
            [Item._meta.db_table, len(drafts)],
        )
        items, usages = [], []
        for (item_id,), draft in zip(cursor.fetchall(), drafts, strict=True):
            items.append(_item_row(item_id, campaign, draft))
            usages += [_usage_row(item_id, *each) for each in enumerate(draft.usages)]
            campaign.size += 1
        _copy(cursor, Item._meta.db_table, items, nullable="overlap, rank, similarity")
        nullable = "sentence_number, score, preverb_start, preverb_end"
        _copy(cursor, ItemUsage._meta.db_table, usages, nullable=nullable)


def _item_row(item_id: int, campaign: Campaign, draft: ItemDraft) -> _Columns:
    row = msgspec.structs.asdict(draft)
    del row["usages"]
    return row | {
        "id": item_id,
        "campaign_id": campaign.pk,
        "ordinal": campaign.size,
        "resolution": Resolution.IMPORTED if draft.final_label else Resolution.OPEN,
    }


def _usage_row(item_id: int, position: int, usage: UsageDraft) -> _Columns:
    return msgspec.structs.asdict(usage) | {
        "item_id": item_id,
        "position": position,
        "target": usage.text[usage.start : usage.end],
        "tokens": msgspec.json.encode(usage.tokens).decode(),
        "faults": msgspec.json.encode(usage.faults).decode(),
    }


def _copy(cursor: Any, table: str, rows: Sequence[_Columns], *, nullable: str) -> None:
    """csv writes None and "" alike, so COPY is told in which columns that means NULL."""
    text = io.StringIO(newline="")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(row.values() for row in rows)
    text.seek(0)
    columns = ", ".join(map(connection.ops.quote_name, rows[0]))
    options = f"FORMAT csv, FORCE_NULL ({nullable})"
    with connection.wrap_database_errors:
        cursor.copy_expert(f"COPY {table} ({columns}) FROM STDIN ({options})", text, 1 << 20)
