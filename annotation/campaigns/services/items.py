"""Putting items into a campaign, and changing them."""

import random
from array import array
from collections.abc import Iterable

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, CampaignState, Item, ItemUsage, Purpose
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.choices import check_label
from annotation.campaigns.services import item_rows, locks, slots
from annotation.core.campaigns.items import ItemDraft, UsageDraft
from huwic_base.errors import BadInput, Refused
from huwic_base.options import check_length
from huwic_base.progress import SILENT, Progress
from huwic_base.spool import spool_in

BATCH = 5_000


@transaction.atomic
def add_items(campaign: Campaign, drafts: Iterable[ItemDraft], progress: Progress = SILENT) -> int:
    """Add items in a seeded shuffle, to a draft or to a running campaign. Gives their number.

    The drafts are first written to a file, so that any number of them take little memory and
    the campaign's settings are locked only while they are stored. Answers never wait for it.
    """
    decode = msgspec.msgpack.Decoder(ItemDraft).decode
    with spool_in(settings.WORK_FOLDER) as spool:
        for draft in drafts:
            spool.append(msgspec.msgpack.encode(draft))
            if len(spool) % BATCH == 0:
                progress.advance(0)
        locks.lock_settings(campaign)
        check_takes_items(campaign)
        order = array("q", range(len(spool)))
        random.Random(f"{campaign.seed} {campaign.size}").shuffle(order)
        progress.stage(_("Storing the items"), len(order))
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            item_rows.store(campaign, [decode(spool[place]) for place in batch])
            progress.advance(len(batch))
    campaign.save(update_fields=["size"])
    slots.update_slots(campaign, range(campaign.size - len(order), campaign.size), progress)
    return len(order)


def check_takes_items(campaign: Campaign) -> None:
    if campaign.state == CampaignState.CLOSED:
        raise Refused(_("This campaign is closed, so it takes no more items."))


def replace_usage(usage: ItemUsage, draft: UsageDraft) -> None:
    fields = msgspec.to_builtins(draft) | {"target": draft.text[draft.start : draft.end]}
    ItemUsage.objects.filter(pk=usage.pk).update(**fields)


@transaction.atomic
def set_purpose(item: Item, *, purpose: str, expected: str = "", explanation: str = "") -> None:
    """Use an item as data, or set it aside for training or as hidden gold."""
    check_length("explanation", explanation, MAX_NOTE_LENGTH)
    campaign = item.campaign
    locks.lock_campaign(campaign)
    item.refresh_from_db()
    if campaign.state == CampaignState.CLOSED:
        raise Refused(_("This campaign is closed, so its items are final."))
    if purpose != item.purpose:
        if item.is_frozen or item.assignments.answered().exists():
            raise Refused(_("This item has been labelled, so its purpose cannot change."))
        campaign.members.update(trained=False)  # before slots, as `next_assignment` locks them
        item.assignments.all().delete()
    if purpose == Purpose.DATA:
        expected = explanation = ""
    elif not expected:
        raise BadInput(_("Say which answer is the right one."), field="expected")
    else:
        check_label(expected, campaign.task.final_choices(campaign, item))
    item.purpose, item.expected, item.explanation = Purpose(purpose), expected, explanation
    item.save(update_fields=["purpose", "expected", "explanation"])
    slots.update_slots(campaign, range(item.ordinal, item.ordinal + 1))
