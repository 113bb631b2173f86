import msgspec

from annotation.campaigns.models import Campaign
from annotation.core.releases.options import Options
from annotation.releases.models import Release
from annotation.releases.selectors.releases import release_of
from annotation.releases.services.releases import add_packages, make_release, make_sample_release
from huwic_base.jobs.kinds import JobKind, Outcome, Output, Step
from huwic_base.jobs.queues import Queue
from induction.vectors.models import Vectors


class MakeRelease(JobKind):
    name = "release"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        arguments = step.arguments
        campaign = Campaign.objects.named(arguments["campaign"])
        vectors = Vectors.objects.named(arguments["vectors"]) if arguments["vectors"] else None
        options = msgspec.convert(arguments["options"], Options)
        return _packaged(make_release(campaign, options, vectors, step), step)


class ReleaseSample(JobKind):
    name = "sample_release"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        split, seed = step.arguments["split"], step.arguments["seed"]
        release = make_sample_release(campaign, split, seed, step)
        figures = {name: release.datasheet[name] for name in ("items", "tagged", "version")}
        return Outcome(figures, ("release-detail", campaign.name, release.version))


class WritePackage(JobKind):
    name = "package"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        campaign = Campaign.objects.named(step.arguments["campaign"])
        return _packaged(release_of(campaign, step.arguments["version"]), step)


def _packaged(release: Release, step: Step) -> Outcome:
    add_packages(release, step.arguments["formats"], step)
    sheet = release.datasheet
    figures = {
        "items": sheet["items"],
        **{split: counts["items"] for split, counts in sheet["splits"].items()},
        "version": release.version,
        "unverified": bool(sheet["unverified"]),
    }
    return Outcome(figures, ("release-detail", release.campaign.name, release.version))
