"""Deciding and discussing disputed items."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.adjudication.selectors import (
    check_decidable,
    check_may_decide,
    check_may_discuss,
    is_party_to_discussion,
    open_questions,
)
from annotation.campaigns.models import Item
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.campaigns.selectors.choices import check_label
from annotation.campaigns.services import locks
from annotation.core.campaigns.resolution import DECIDED, Resolution
from huwic_base.errors import BadInput, Refused

DROP = "drop"
"""Given in place of a label, it leaves the item out of every release."""


@transaction.atomic
def decide(
    access: CampaignAccess,
    item: Item,
    *,
    label: str,
    note: str = "",
    decisions_seen: int | None = None,
) -> None:
    """Give the final label, or revise it. Safe to repeat.

    With `decisions_seen`, a decision that arrived since the page was shown is not overruled unread.
    """
    _lock_for_decision(access, item)
    if label != DROP:
        check_label(label, access.campaign.task.final_choices(access.campaign, item))
    final = "" if label == DROP else label
    history = list(item.decisions.all())
    is_repeat = history and (history[-1].label, history[-1].note) == (final, note)
    if is_repeat and item.resolution in DECIDED and not open_questions().filter(item=item).exists():
        return
    _check_none_missed(item, decisions_seen)
    item.decisions.create(author=access.user, label=final, note=note)
    item.resolution = Resolution.ADJUDICATED if final else Resolution.DROPPED
    item.final_label = final
    item.save(update_fields=["resolution", "final_label"])


@transaction.atomic
def comment(
    access: CampaignAccess, item: Item, *, text: str, decisions_seen: int | None = None
) -> None:
    """An adjudicator's first comment freezes the item's answers, and only then reveals them."""
    check_may_discuss(access, item)
    if not text.strip():
        raise BadInput(_("Write something first."), field="text")
    if not is_party_to_discussion(access, item):
        _lock_for_decision(access, item)
        _check_none_missed(item, decisions_seen)
        if not item.is_frozen:
            item.resolution, item.final_label = Resolution.DISCUSSED, ""
            item.save(update_fields=["resolution", "final_label"])
    assert access.member
    item.comments.create(author=access.member, text=text.strip())


def _check_none_missed(item: Item, decisions_seen: int | None) -> None:
    if decisions_seen is not None and decisions_seen != item.decisions.count():
        raise Refused(_("Somebody decided this item meanwhile. Read their decision first."))


def _lock_for_decision(access: CampaignAccess, item: Item) -> None:
    locks.lock_campaign(access.campaign)
    item.refresh_from_db()
    check_may_decide(access, item)
    check_decidable(item)
