"""A campaign's releases and their packages. Callers check `Right.RELEASE`."""

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import CampaignAccess, access_to
from annotation.core.campaigns.rights import Right
from annotation.releases.models import Package, Release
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


def release_for(user: User, name: str, version: int) -> tuple[CampaignAccess, Release]:
    """An unverified release shows presupposed labels of items that may yet be adjudicated."""
    access = access_to(user, name, Right.RELEASE)
    release = release_of(access.campaign, version)
    if release.datasheet["unverified"]:
        access.require(Right.PREPARE)
    return access, release


def package_for(user: User, name: str, version: int, format_name: str) -> Package:
    access, release = release_for(user, name, version)
    if format_name in formats_hidden_from(access):
        access.require(Right.PREPARE)
    return package_of(release, format_name)


def formats_hidden_from(access: CampaignAccess) -> frozenset[str]:
    """Some formats give each item's presupposed label, and a decision can still be revised."""
    telling = access.campaign.task.releaser.formats_with_presupposed
    return frozenset() if access.has(Right.PREPARE) else telling


def package_of(release: Release, format_name: str) -> Package:
    packages = {package.format: package for package in release.packages.all()}
    if format_name not in packages:
        raise NotFound(_("The release has not been written in this format."))
    return packages[format_name]


def formats_holding_notes(release: Release) -> list[str]:
    """The formats whose files have annotators' notes in them.

    A package that does not say was written when notes always went in.
    """
    releaser = release.campaign.task.releaser
    packages = release.packages.filter(format__in=releaser.formats_with_notes)
    formats = [package.format for package in packages if package.datasheet.get("with_notes", True)]
    return formats if formats and releaser.has_notes(release.path) else []


def check_format(campaign: Campaign, name: str) -> str:
    """The name of one of the task's formats, however it was typed."""
    known = campaign.task.releaser.formats
    if (key := name.strip().lower()) not in known:
        message = _("This campaign cannot be written as “{name}”. Choose from: {known}.")
        raise BadInput(message.format(name=name, known=", ".join(known)), field="formats")
    return key
