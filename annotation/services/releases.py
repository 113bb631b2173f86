"""Freezing releases and writing them out."""

import filecmp
import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from annotation.core.formats.registry import check_format
from annotation.core.releases.frozen import Frozen
from annotation.core.releases.options import PER_ADJECTIVE, Options
from annotation.models import Campaign, Package, Release, Task
from annotation.selectors import releases as selectors
from annotation.selectors.datasheets import datasheet_of
from annotation.selectors.origins import vectors_for
from annotation.services.items import lock_preparation
from annotation.services.sample_results import launch_sample_release
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.i18n import gettext_noop
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import enqueue
from huwic_base.options import given
from induction.models import Vectors

STORE_AREA = "releases"


def launch_release(
    campaign: Campaign,
    *,
    formats: Sequence[str],
    vectors: Vectors | None = None,
    user: User | None,
    **choices: Any,
) -> Job:
    """`choices` are the fields of `Options`. Those that are None take their default."""
    choices = given(**choices)
    if campaign.task == Task.SENSES:
        return _launch_sample_release(campaign, formats, choices, user)
    # The limit belongs to the method. Whoever imported a dataset and does not balance it wants all.
    is_passed_on = "file" in campaign.origin and not choices.get("balance", True)
    options = Options(**{"per_adjective": 0 if is_passed_on else PER_ADJECTIVE, **choices})
    vectors = vectors or vectors_for(campaign)
    if options.hard_only and vectors is None:
        raise BadInput(_("The hard subset needs vectors. Choose a set."), field="vectors")
    arguments = {
        "campaign": campaign.name,
        "formats": [check_format(name, campaign.task) for name in formats],
        "options": msgspec.to_builtins(options),
        "vectors": vectors and vectors.name,
    }
    title = gettext_noop("Releasing {name}")
    return enqueue("release", title=title, subject=campaign.name, user=user, arguments=arguments)


def _launch_sample_release(
    campaign: Campaign, formats: Sequence[str], choices: dict[str, Any], user: User | None
) -> Job:
    """It is never balanced and has no presupposed labels, so asking for either changes nothing."""
    for name in formats:
        check_format(name, campaign.task)
    for_pairs = sorted(choices.keys() - {"split", "seed", "balance", "presupposed"})
    if for_pairs:
        message = _("{options}: only a release of pairs can have this.")
        raise BadInput(message.format(options=", ".join(for_pairs).replace("_", "-")))
    split, seed = choices.get("split"), choices.get("seed", 0)
    return launch_sample_release(campaign, split=split, seed=seed, user=user)


def launch_package(release: Release, format_name: str, *, user: User | None) -> Job:
    """Write an existing release in a further format."""
    campaign = release.campaign
    arguments = {
        "campaign": campaign.name,
        "version": release.version,
        "formats": [check_format(format_name, campaign.task)],
    }
    title = gettext_noop("Writing {name}")
    return enqueue("package", title=title, subject=str(release), user=user, arguments=arguments)


def make_release(
    campaign: Campaign, options: Options, vectors: Vectors | None, step: Step
) -> Release:
    """The next version or, if nothing has changed since, the latest one."""
    from annotation.core.releases.freezing import freeze

    lock_preparation(campaign)
    latest = campaign.releases.first()
    frozen = Frozen(step.folder / "release")
    frozen.folder.mkdir()
    step.progress.stage(_("Gathering the labelled items"), campaign.size)
    figures = freeze(
        selectors.records_of(campaign, options),
        frozen,
        options,
        selectors.ties_of(campaign),
        released_before=Frozen(latest.path).item_ids() if latest else set(),
        lookup=vectors.store.lookup if vectors else None,
        progress=step.progress,
    )
    datasheet = datasheet_of(campaign, options, figures, vectors.name if vectors else None)
    _log_omissions(datasheet, step)
    if latest and latest.datasheet == datasheet | {"version": latest.version}:
        step.progress.log(_("Nothing has changed since {release}.").format(release=latest))
        return latest
    version = latest.version + 1 if latest else 1
    return campaign.releases.create(
        version=version,
        datasheet_json=json.dumps({"version": version, **datasheet}),
        folder=step.keep(frozen.folder, STORE_AREA),
    )


def add_packages(release: Release, formats: Sequence[str], step: Step) -> None:
    from annotation.core.releases.packaging import write_package

    lock_preparation(release.campaign)
    frozen = Frozen(step.kept.get(release.folder, release.path))
    for name in formats:
        if not release.packages.filter(format=name).exists():
            folder = step.folder / name
            checksums = write_package(frozen, release.datasheet, name, folder, step.progress)
            release.packages.create(
                format=name, checksums=checksums, folder=step.keep(folder, STORE_AREA)
            )


def check_destination(folder: Path) -> None:
    """Before any work, so that a mistyped folder makes no release."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise BadInput(_("{folder} is not a folder that can be written.").format(folder=nearest))


def copy_package(package: Package, folder: Path) -> None:
    """Each file appears whole or not at all."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in package.checksums:
        partial = folder / f".{name}.partial"
        shutil.copyfile(package.path / name, partial)
        partial.replace(folder / name)
    _remove_superseded(package, folder)


def _remove_superseded(package: Package, folder: Path) -> None:
    """Another release's gold file would give withheld labels away, or pass for this one's.

    Only files that are still exactly as they were exported go.
    """
    others = Package.objects.filter(
        release__campaign=package.release.campaign, format=package.format
    )
    for other in others:
        for name in other.checksums.keys() - package.checksums.keys():
            if (folder / name).is_file() and filecmp.cmp(other.path / name, folder / name, False):
                (folder / name).unlink()


def _log_omissions(datasheet: dict[str, Any], step: Step) -> None:
    if any(datasheet["left_out"].values()):
        message = _(
            "Left out: {open} awaiting answers, {disputed} awaiting adjudication, {dropped} "
            "dropped, and {surplus} for balance or past the limit for a word."
        )
        step.progress.log(message.format(**datasheet["left_out"]))
    if datasheet["unverified"]:
        message = _("Unverified: {unverified} of the {items} labels are only presupposed.")
        step.progress.log(message.format(**datasheet))
