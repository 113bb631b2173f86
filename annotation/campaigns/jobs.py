from django.db.models import QuerySet

from annotation.campaigns.selectors.access import Standing
from annotation.senses.jobs import AddWords
from huwic_base.accounts.models import User
from huwic_base.jobs.models import Job
from huwic_base.jobs.selectors import hides_jobs


@hides_jobs
def _jobs_that_tell_results(user: User) -> QuerySet[Job]:
    """A release's log, for one, counts the disputes. Added words are for all to see."""
    members = user.memberships.select_related("campaign")
    blind = [each.campaign.name for each in members if Standing(user, each.campaign, each).is_blind]
    return Job.objects.filter(arguments__campaign__in=blind).exclude(kind=AddWords.name)
