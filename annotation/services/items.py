"""Putting items into a campaign."""

import io
import random
from array import array
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.utils.translation import gettext as _

from annotation.core.items import ItemDraft, UsageDraft
from annotation.core.resolution import Resolution
from annotation.core.spool import Spool, spool_in
from annotation.models import Campaign, Item, State, Usage
from annotation.services import slots
from huwic_base.errors import Refused
from huwic_base.progress import SILENT, Progress

BATCH = 5_000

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


@transaction.atomic
def add_items(campaign: Campaign, drafts: Iterable[ItemDraft], progress: Progress = SILENT) -> int:
    """Add items in a seeded shuffle, to a draft or to a running campaign. Gives their number.

    They wait in a file until the last has come, so any number of them take little memory, and
    annotators are only held up while they are stored.
    """
    with spool_in(settings.WORK_FOLDER) as spool:
        for draft in drafts:
            spool.append(_lines_of(draft))
            if len(spool) % BATCH == 0:
                progress.advance(0)
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        check_takes_items(campaign)
        order = array("q", range(len(spool)))
        random.Random(f"{campaign.seed} {campaign.size}").shuffle(order)
        progress.stage(_("Storing the items"), len(order))
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            _store(campaign, spool, batch)
            progress.advance(len(batch))
    campaign.save(update_fields=["size"])
    slots.lay_out(campaign, range(campaign.size - len(order), campaign.size))
    return len(order)


def check_takes_items(campaign: Campaign) -> None:
    if campaign.state == State.CLOSED:
        raise Refused(_("This campaign is closed, so it takes no more items."))


def replace_usage(usage: Usage, draft: UsageDraft) -> None:
    fields = msgspec.to_builtins(draft) | {"target": draft.text[draft.start : draft.end]}
    Usage.objects.filter(pk=usage.pk).update(**fields)


def lock_preparation(campaign: Campaign) -> None:
    """Until the transaction ends, nobody else draws for or releases this campaign.

    Unlike the lock on its row, this does not stop answers.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('preparation'), %s)", [campaign.pk])


def _store(campaign: Campaign, spool: Spool, places: Sequence[int]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id')::regclass)) "
            "FROM generate_series(1, %s)",
            [Item._meta.db_table, len(places)],
        )
        items, usages = [], []
        for (item_id,), place in zip(cursor.fetchall(), places, strict=True):
            item, *rest = spool[place].split(b"\n")
            items.append(b"%d\t%d\t%d\t%b\n" % (item_id, campaign.pk, campaign.size, item))
            usages += [b"%d\t%b\n" % (item_id, usage) for usage in rest]
            campaign.size += 1
        _copy(cursor, Item._meta.db_table, _ITEM_COLUMNS, items)
        _copy(cursor, Usage._meta.db_table, _USAGE_COLUMNS, usages)


def _copy(cursor: Any, table: str, columns: Sequence[str], lines: list[bytes]) -> None:
    names = ", ".join(map(connection.ops.quote_name, columns))
    cursor.copy_expert(f"COPY {table} ({names}) FROM STDIN", io.BytesIO(b"".join(lines)), 1 << 20)


def _lines_of(draft: ItemDraft) -> bytes:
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


def _cells(*texts: str) -> str:
    # PostgreSQL stores no NUL, so it can stand for the separator while tabs are escaped.
    joined = "\0".join(texts).replace("\\", r"\\").replace("\t", r"\t")
    return joined.replace("\n", r"\n").replace("\r", r"\r").replace("\0", "\t")


def _json(values: Sequence[object]) -> str:
    return msgspec.json.encode(values).decode() if values else "[]"


def _number(value: float | None) -> float | str:
    return _NULL if value is None else value
