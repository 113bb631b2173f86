"""Freezing releases and writing their packages, through the `Releaser` of the campaign's task."""

import json
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.origins import credited_origin
from annotation.campaigns.services.locks import lock_preparation
from annotation.campaigns.task import Json
from annotation.core.releases.joined import campaign_sheets
from annotation.core.releases.packaging import seal
from annotation.releases.models import Release
from annotation.releases.selectors.descriptions import description_of
from annotation.releases.selectors.joining import campaigns_to_join, obstacle_to_joining
from annotation.releases.selectors.releases import check_format, formats_holding_notes
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.options import given
from huwic_base.snapshots import snapshot

DATASHEET_VERSION = 3
"""Raise it when releases gain files or figures: the next export then makes a new release."""
STORE_AREA = "releases"
_FROZEN = "release"


def launch_release(
    campaign: Campaign,
    *,
    formats: Sequence[str] = (),
    with_campaigns: Iterable[Campaign] | None = None,
    user: User | None,
    **choices: Any,
) -> Job:
    """Without `formats`, in the task's first. Choices that are None take their default."""
    releaser = campaign.task.releaser
    others = sorted(set(with_campaigns or ()), key=str)
    for other in others:
        if obstacle := obstacle_to_joining(campaign, other):
            raise BadInput(obstacle, field="with_campaigns")
    chosen = given(with_campaigns=others or None, **choices)
    choices = {**releaser.lasting_choices([campaign, *others]), **chosen}
    arguments = {
        "campaign": campaign.name,
        "with_campaigns": [other.name for other in others],
        "formats": [check_format(campaign, name) for name in formats] or [*releaser.formats][:1],
        **releaser.arguments(campaign, choices),
    }
    uses = [campaign, *others, *releaser.uses(arguments)]
    title = gettext_noop("Releasing {name}")
    return enqueue(
        "release", title=title, subject=campaign.name, user=user, arguments=arguments, uses=uses
    )


def launch_package(release: Release, format_name: str, *, user: User | None) -> Job:
    """Write an existing release in a further format."""
    arguments = {
        "campaign": release.campaign.name,
        "with_campaigns": release.campaign_names[1:],
        "version": release.version,
        "formats": [check_format(release.campaign, format_name)],
    }
    title = gettext_noop("Writing {name}")
    return enqueue("package", title=title, subject=str(release), user=user, arguments=arguments)


def freeze_release(campaign: Campaign, step: Step) -> dict[str, Any]:
    """Write the items into the step's folder, and give their datasheet, both as of one moment."""
    frozen = step.folder / _FROZEN
    frozen.mkdir()
    with snapshot():
        campaign.refresh_from_db()
        figures = campaign.task.releaser.freeze(campaign, step.arguments, frozen, step.progress)
        return _datasheet(campaign, figures)


def make_release(
    campaign: Campaign, datasheet: dict[str, Any], formats: Sequence[str], step: Step
) -> Release:
    """Keep what was frozen as the next version or, if nothing has changed, give the latest one."""
    releaser, frozen = campaign.task.releaser, step.folder / _FROZEN
    release = campaign.releases.first()
    if release and release.datasheet == {"version": release.version, **datasheet}:
        step.progress.log(_("Nothing has changed since {release}.").format(release=release))
        frozen = release.path
    else:
        number = release.version + 1 if release else 1
        release = campaign.releases.create(
            version=number,
            datasheet_json=json.dumps({"version": number, **datasheet}),
            # It is kept only where further formats can be written from it.
            folder=step.keep(frozen, STORE_AREA) if len(releaser.formats) > 1 else "",
        )
        release.joined.set(campaigns_to_join(step.arguments))
    add_packages(release, frozen, formats, step)
    return release


def add_packages(release: Release, frozen: Path, formats: Sequence[str], step: Step) -> None:
    """Write those of the formats that the release lacks, from its frozen items."""
    lock_preparation(release.campaign)
    releaser = release.campaign.task.releaser
    if set(formats) & set(formats_holding_notes(release)):
        message = _("{release} was made with annotators’ notes. Read them before you publish.")
        step.progress.log(message.format(release=release))
    for name in formats:
        if not release.packages.filter(format=name).exists():
            folder = step.folder / name
            folder.mkdir()
            sheet = {**release.datasheet, "format": name, "with_notes": release.with_notes}
            releaser.write_format(name, frozen, sheet, folder, step.progress)
            checksums = seal(folder, sheet, releaser.documents)
            release.packages.create(
                format=name, checksums=checksums, folder=step.keep(folder, STORE_AREA)
            )


def _datasheet(campaign: Campaign, figures: Json) -> dict[str, Any]:
    """It has no date, so the same input gives the same datasheet."""
    description = msgspec.to_builtins(description_of(campaign))
    datasheet = {
        "format_version": DATASHEET_VERSION,
        "software": version("huwic-workbench"),
        "campaign": campaign.name,
        "language": campaign.language,
        **({"description": description} if description else {}),
        "unverified": 0,
        **figures,
    }
    for own in campaign_sheets(datasheet):
        source = Campaign.objects.named(own["campaign"])
        own["origin"] = credited_origin(source).as_json()
        own["guidelines"] = list(source.guidelines.values_list("version", "text"))
    # Through JSON, so that it can be compared with a stored one.
    return dict(msgspec.json.decode(msgspec.json.encode(datasheet)))
