from annotation.campaigns.models import Campaign
from annotation.releases.models import Release
from annotation.releases.selectors.releases import release_of
from annotation.releases.services.releases import add_packages, make_release
from huwic_base.jobs.kinds import JobKind, Outcome, Output, Step
from huwic_base.jobs.queues import Queue


class MakeRelease(JobKind):
    name = "release"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        return _outcome(make_release(campaign, step.arguments["formats"], step))


class WritePackage(JobKind):
    name = "package"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        release = release_of(campaign, step.arguments["version"])
        add_packages(release, release.path, step.arguments["formats"], step)
        return _outcome(release)


def _outcome(release: Release) -> Outcome:
    campaign = release.campaign
    figures = {"version": release.version, **campaign.task.releaser.summary(release.datasheet)}
    return Outcome(figures, ("release-detail", campaign, release.version))
