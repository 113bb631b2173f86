"""The job that is changing a campaign."""

from django.db.models import QuerySet

from annotation.campaigns.models import Campaign
from huwic_base.jobs.models import ACTIVE, Job

CHANGE_KIND = "change-campaign"


def pending_changes(campaign: Campaign) -> QuerySet[Job]:
    return Job.objects.filter(kind=CHANGE_KIND, state__in=ACTIVE, uses=[campaign.identity])
