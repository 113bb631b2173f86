"""Hides a campaign's jobs from its own annotators."""

from django.db.models import Q, QuerySet

from annotation.campaigns.selectors.access import CampaignAccess
from huwic_base.accounts.models import User
from huwic_base.jobs.models import Job
from huwic_base.jobs.selectors import hides_jobs


@hides_jobs
def _jobs_that_tell_results(user: User) -> QuerySet[Job]:
    """A release's log, for one, counts the disputes."""
    hidden = Q(pk__in=[])
    for member in user.memberships.select_related("campaign"):
        campaign = member.campaign
        if CampaignAccess(user, campaign, member).is_blind:
            harmless = Q(kind__in=campaign.task.jobs_without_results)
            hidden |= Q(arguments__campaign=campaign.name) & ~harmless
    return Job.objects.filter(hidden)
