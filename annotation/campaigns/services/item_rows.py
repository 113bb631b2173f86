"""Storing items and their usages by COPY, which is many times quicker than INSERT."""

import io
from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import connection

from annotation.campaigns.models import Campaign, Item, Usage
from annotation.core.campaigns.items import ItemDraft
from annotation.core.campaigns.resolution import Resolution

_ITEM_COLUMNS = [
    "id",
    "campaign_id",
    "ordinal",
    "overlap",
    "rank",
    "lemma",
    "pos",
    "external_id",
    "presupposed",
    "distinction",
    "method",
    "resolution",
    "final_label",
]
_USAGE_COLUMNS = [
    "item_id",
    "position",
    "start",
    "end",
    "sentence_number",
    "score",
    "text",
    "target",
    "noun",
    "sense",
    "before",
    "after",
    "corpus",
    "source",
    "document",
    "tokens",
    "faults",
]
_NULL = r"\N"


def lines_of(draft: ItemDraft) -> bytes:
    """The item's row and those of its usages in COPY's text format, as yet without ids."""
    texts = _cells(
        draft.lemma,
        draft.pos,
        draft.external_id,
        draft.presupposed,
        draft.distinction,
        draft.method,
        Resolution.IMPORTED if draft.final_label else Resolution.OPEN,
        draft.final_label,
    )
    lines = [f"{_number(draft.overlap)}\t{_number(draft.rank)}\t{texts}"]
    for position, usage in enumerate(draft.usages):
        texts = _cells(
            usage.text,
            usage.text[usage.start : usage.end],
            usage.noun,
            usage.sense,
            usage.before,
            usage.after,
            usage.corpus,
            usage.source,
            usage.document,
            _json(usage.tokens),
            _json(usage.faults),
        )
        optional = f"{_number(usage.sentence_number)}\t{_number(usage.score)}"
        lines.append(f"{position}\t{usage.start}\t{usage.end}\t{optional}\t{texts}")
    return "\n".join(lines).encode()


def store(campaign: Campaign, drafts: Sequence[bytes]) -> None:
    """Each as `lines_of` gave it. They get the next ordinals, and the campaign's size grows."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id')::regclass)) "
            "FROM generate_series(1, %s)",
            [Item._meta.db_table, len(drafts)],
        )
        items, usages = [], []
        for (item_id,), lines in zip(cursor.fetchall(), drafts, strict=True):
            item, *rest = lines.split(b"\n")
            items.append(b"%d\t%d\t%d\t%b\n" % (item_id, campaign.pk, campaign.size, item))
            usages += [b"%d\t%b\n" % (item_id, usage) for usage in rest]
            campaign.size += 1
        _copy(cursor, Item._meta.db_table, _ITEM_COLUMNS, items)
        _copy(cursor, Usage._meta.db_table, _USAGE_COLUMNS, usages)


def _copy(cursor: Any, table: str, columns: Sequence[str], lines: list[bytes]) -> None:
    names = ", ".join(map(connection.ops.quote_name, columns))
    cursor.copy_expert(f"COPY {table} ({names}) FROM STDIN", io.BytesIO(b"".join(lines)), 1 << 20)


def _cells(*texts: str) -> str:
    # PostgreSQL stores no NUL, so it can stand for the separator while tabs are escaped.
    joined = "\0".join(texts).replace("\\", r"\\").replace("\t", r"\t")
    return joined.replace("\n", r"\n").replace("\r", r"\r").replace("\0", "\t")


def _json(values: Sequence[object]) -> str:
    return msgspec.json.encode(values).decode() if values else "[]"


def _number(value: float | None) -> float | str:
    return _NULL if value is None else value
