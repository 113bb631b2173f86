"""The releases that there are, and scores against them. Callers check `Right.RELEASE`."""

from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Task
from annotation.campaigns.selectors.access import Right, Standing, check_task, standing_of
from annotation.core.formats.records import SPLITS, TEST
from annotation.core.formats.registry import FORMATS
from annotation.core.releases.frozen import Frozen
from annotation.releases.models import Package, Release
from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, NotFound


def release_of(campaign: Campaign, version: int | None = None) -> Release:
    """By default, the latest."""
    releases = campaign.releases.all()
    release = (releases if version is None else releases.filter(version=version)).first()
    if release is None:
        if version is None:
            raise NotFound(_("“{name}” has not been released yet.").format(name=campaign))
        raise NotFound(_("“{name}” has no release {number}.").format(name=campaign, number=version))
    return release


def release_for(user: User, name: str, version: int) -> tuple[Standing, Release]:
    """An unverified release shows presupposed labels of items that may yet be adjudicated."""
    standing = standing_of(user, name, Right.RELEASE)
    release = release_of(standing.campaign, version)
    if release.datasheet["unverified"]:
        standing.require(Right.PREPARE)
    return standing, release


def package_for(user: User, name: str, version: int, format_name: str) -> Package:
    """Some formats give each item's presupposed label, and a decision can still be revised."""
    standing, release = release_for(user, name, version)
    if format_name in FORMATS and FORMATS[format_name].has_presupposed:
        standing.require(Right.PREPARE)
    return package_of(release, format_name)


def package_of(release: Release, format_name: str) -> Package:
    packages = {package.format: package for package in release.packages.all()}
    if format_name not in packages:
        raise NotFound(_("The release has not been written in this format."))
    return packages[format_name]


def score_of(release: Release, predictions: Path, split: str = TEST) -> dict[str, Any]:
    from annotation.core.formats.reading import read_labels
    from annotation.core.releases.scoring import score

    check_split(release, split)
    result = score(Frozen(release.path).records(split), read_labels(predictions), predictions.name)
    return {"release": release.version, "split": split, **result}


def score_of_upload(release: Release, file: UploadedFile, split: str) -> dict[str, Any]:
    key = uploads.stage([file])
    try:
        return score_of(release, next(uploads.folder_of(key).iterdir()), split)
    finally:
        uploads.discard(key)


def check_split(release: Release, split: str) -> None:
    """For scoring and for measuring the ceiling."""
    check_task(release.campaign, Task.PAIRS)
    filled = [name for name in SPLITS if release.datasheet["splits"][name]["items"]]
    if split not in filled:
        message = _("This release has no items in “{split}”. Choose from: {known}.")
        raise BadInput(message.format(split=split, known=", ".join(filled)), field="split")
