from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from annotation.campaigns.models import Campaign
from annotation.campaigns.services.locks import preparation_locked
from annotation.releases.models import Release
from annotation.releases.selectors.joining import campaigns_to_join
from annotation.releases.selectors.releases import release_of
from annotation.releases.services.releases import add_packages, freeze_release, make_release
from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from huwic_base.jobs.queues import Queue


class MakeRelease(JobKind):
    name = "release"
    queue = Queue.SHORT

    def plan(self, step: Step) -> list[Json]:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        for each in (campaign, *campaigns_to_join(step.arguments)):
            campaign.task.releaser.prepare(each, step)
        return []

    @contextmanager
    def around_finish(self, step: Step) -> Iterator[None]:
        self._campaign = Campaign.objects.named(step.arguments["campaign"])
        campaigns = [self._campaign, *campaigns_to_join(step.arguments)]
        with ExitStack() as locks:
            # In one order, or two releases that join each other's campaigns could deadlock.
            for campaign in sorted(campaigns, key=lambda each: each.pk):
                locks.enter_context(preparation_locked(campaign))
            self._datasheet = freeze_release(self._campaign, step)
            yield

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        formats = step.arguments["formats"]
        return _outcome(make_release(self._campaign, self._datasheet, formats, step))


class WritePackage(JobKind):
    name = "package"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        release = release_of(campaign, step.arguments["version"])
        add_packages(release, release.path, step.arguments["formats"], step)
        return _outcome(release)


def _outcome(release: Release) -> Outcome:
    return Outcome(release.summary, ("release-detail", release.campaign, release.version))
