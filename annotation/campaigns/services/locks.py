"""The locks on a campaign, each of which keeps some kinds of work out and lets others go on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from annotation.campaigns.models import Campaign
from huwic_base.errors import Busy

_LOCK_CLASS, _LONG_LOCK_CLASS = 1, 2  # of advisory locks, whose second key is a campaign's id


def lock_campaign(campaign: Campaign, *, for_long: bool = False) -> None:
    """Reload a campaign, and keep answers and other changes out until the transaction ends.

    `for_long` has its annotators told at once to try again, where they would otherwise wait.
    """
    lock_settings(campaign)
    with connection.cursor() as cursor:
        if for_long:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LONG_LOCK_CLASS, campaign.pk])
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCK_CLASS, campaign.pk])


def lock_settings(campaign: Campaign) -> None:
    """Reload a campaign, and keep other changes out until the transaction ends. Answers go on."""
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))


def take_shared_lock(assignment_id: int) -> None:
    """Wait while the assignment's campaign is briefly locked. All answers share this lock."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT campaign_id, pg_try_advisory_xact_lock_shared(%s, campaign_id::integer)"
            " FROM annotation_assignment WHERE id = %s",
            [_LOCK_CLASS, assignment_id],
        )
        for campaign_id, is_taken in cursor.fetchall():
            if not is_taken:
                refuse_if_locked_for_long(campaign_id)
                cursor.execute(
                    "SELECT pg_advisory_xact_lock_shared(%s, %s)", [_LOCK_CLASS, campaign_id]
                )


def refuse_if_locked_for_long(campaign_id: int) -> None:
    """Were they to wait even briefly, a campaign's annotators could fill every web thread."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT CASE WHEN pg_try_advisory_lock_shared(%(class)s, %(campaign)s)"
            " THEN pg_advisory_unlock_shared(%(class)s, %(campaign)s) END",
            {"class": _LONG_LOCK_CLASS, "campaign": campaign_id},
        )
        if cursor.fetchone() != (True,):
            raise Busy


def lock_preparation(campaign: Campaign) -> None:
    """Until the transaction ends, nobody else draws for or releases this campaign.

    Unlike `lock_campaign`, this does not stop answers.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('preparation'), %s)", [campaign.pk])


@contextmanager
def preparation_locked(campaign: Campaign) -> Iterator[None]:
    """The lock of `lock_preparation`, for a block of several transactions."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('preparation'), %s)", [campaign.pk])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext('preparation'), %s)", [campaign.pk])
