"""The jobs that change or delete a campaign, and the hiding of its jobs from its annotators."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import campaigns_annotated_by
from annotation.campaigns.selectors.changes import CHANGE_KIND
from annotation.campaigns.services.campaigns import configure, delete_campaign
from annotation.campaigns.services.launching import DUTIES
from annotation.campaigns.services.locks import lock_campaign
from annotation.campaigns.task import task_named
from huwic_base.accounts.models import User
from huwic_base.jobs.kinds import JobKind, Outcome, Output, Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.queues import Queue
from huwic_base.jobs.selectors import hides_jobs


class ChangeCampaign(JobKind):
    name = CHANGE_KIND
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        arguments = step.arguments
        campaign = Campaign.objects.get(pk=arguments["changed"])
        lock_campaign(campaign, for_long=arguments["is_long"])
        # Whoever has joined by invitation while the job waited stays.
        newcomers = campaign.members.filter(number__gt=arguments["members"])
        people = {}
        for duty, chosen in arguments["people"].items():
            joined = newcomers.filter(**{DUTIES[duty]: True}).values_list("user", flat=True)
            people[duty] = [User.objects.get(pk=pk) for pk in (*chosen, *joined)]
        configure(campaign, progress=step.progress, **arguments["changes"], **people)
        result = {"name": campaign.name, "state": campaign.state}
        return Outcome(result, ("campaign-detail", campaign))


class DeleteCampaign(JobKind):
    name = "delete-campaign"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.get(pk=step.arguments["deleted"])
        delete_campaign(campaign)
        step.progress.log(_("The campaign “{name}” was deleted.").format(name=campaign.name))
        return Outcome({"name": campaign.name}, ("campaign-list",))


@hides_jobs
def _jobs_that_tell_results(user: User) -> QuerySet[Job]:
    """A release's log, for one, counts the disputes."""
    annotated = campaigns_annotated_by(user).order_by()
    hidden = Q(pk__in=[])
    for task_name in annotated.values_list("task_name", flat=True).distinct():
        names = list(annotated.filter(task_name=task_name).values_list("name", flat=True))
        harmless = Q(kind__in=task_named(task_name).jobs_without_results)
        hidden |= Q(arguments__campaign__in=names) & ~harmless
        hidden |= Q(arguments__with_campaigns__has_any_keys=names)
    return Job.objects.filter(hidden)
