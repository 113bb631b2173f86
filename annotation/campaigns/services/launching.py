"""Changing or deleting a campaign, which is a job where it touches many items."""

from typing import Any

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.changes import CHANGE_KIND, pending_changes
from annotation.campaigns.services.campaigns import check_deletable, would_rewrite_slots
from huwic_base.accounts.models import User
from huwic_base.errors import Refused
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import Job
from huwic_base.jobs.quick import Done, do_or_enqueue
from huwic_base.jobs.upkeep import recover_silent_parts

QUICK_ITEMS, QUICK_DELETED_ITEMS = 20_000, 2_000  # each under a second's work
DUTIES = {"annotators": "annotates", "adjudicators": "adjudicates"}


def launch_change(campaign: Campaign, *, user: User | None, **changes: Any) -> Job | Done:
    """`changes` are those of `configure`. What it would refuse is refused here, before any job."""
    recover_silent_parts()  # or the job of a killed command would stand in the way
    if job := pending_changes(campaign).first():  # It would undo this later change.
        message = _("Job {job} is changing this campaign. Wait for it to end, or cancel it.")
        raise Refused(message.format(job=job.pk))
    is_long = campaign.size > QUICK_ITEMS and would_rewrite_slots(campaign, **changes)
    people = {duty: [each.pk for each in changes.pop(duty)] for duty in DUTIES if duty in changes}
    return do_or_enqueue(
        CHANGE_KIND,
        is_quick=not is_long,
        title=gettext_noop("Sharing out the work of {name}"),
        subject=campaign.name,
        user=user,
        uses=[campaign],
        arguments={
            "changed": campaign.pk,
            "changes": changes,
            "people": people,
            "members": campaign.members.count(),
            "is_long": is_long,
        },
    )


def launch_deletion(campaign: Campaign, *, user: User | None) -> Job | Done:
    """The job does not say that it `uses` the campaign, which would keep it from being deleted."""
    check_deletable(campaign)
    return do_or_enqueue(
        "delete-campaign",
        is_quick=campaign.size <= QUICK_DELETED_ITEMS,
        title=gettext_noop("Deleting the campaign {name}"),
        subject=campaign.name,
        user=user,
        arguments={"deleted": campaign.pk},
    )
