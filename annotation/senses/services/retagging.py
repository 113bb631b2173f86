"""Putting usages before the adjudicators again, after their word's senses have changed."""

from collections.abc import Set

from django.db import transaction
from django.db.models import Q

from annotation.campaigns.services import locks, slots
from annotation.core.campaigns.resolution import Resolution
from annotation.senses.models import SampleWord
from annotation.senses.selectors.sense_lists import changes_in, items_of, tagged_other


def follow_senses(word: SampleWord, withdrawn_before: Set[str]) -> None:
    """Usages of a retired sense wait to be retagged; once it is restored, they no longer do.

    The caller has locked the campaign.
    """
    items, withdrawn = items_of(word), changes_in(word.senses.all()).withdrawn
    slots.resolve_items(word.campaign, items)

    back = items.filter(_tagged_with(withdrawn_before - withdrawn), resolution=Resolution.REOPENED)
    back.filter(decisions=None).update(resolution=Resolution.IMPORTED)
    back.update(resolution=Resolution.ADJUDICATED)
    settled = items.filter(resolution__in=[Resolution.ADJUDICATED, Resolution.IMPORTED])
    settled.filter(_tagged_with(withdrawn)).update(resolution=Resolution.REOPENED)


@transaction.atomic
def answer_second_look(word: SampleWord, *, wanted: bool) -> None:
    """Take or decline the offer of a second look at the usages tagged "other"."""
    locks.lock_campaign(word.campaign)
    if wanted:
        tagged_other(word).update(resolution=Resolution.REOPENED)
    word.offers_second_look = False
    word.save(update_fields=["offers_second_look"])


def _tagged_with(labels: Set[str]) -> Q:
    """An imported usage can have several senses, until somebody decides it."""
    imported = Q(decisions=None, sample_item__imported_labels__has_any_keys=list(labels))
    return Q(final_label__in=labels) | imported
