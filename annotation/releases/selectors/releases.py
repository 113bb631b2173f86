"""A campaign's releases and their packages. Callers check `Right.RELEASE`."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import CampaignAccess, access_in, access_to
from annotation.campaigns.task import Json
from annotation.core.campaigns.rights import Right
from annotation.releases.models import Package, Release
from annotation.releases.selectors.joining import require_in_joined
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, NotFound


def release_of(campaign: Campaign, version: int | None = None) -> Release:
    """By default, the latest."""
    releases = campaign.releases.all()
    release = (releases if version is None else releases.filter(version=version)).first()
    if release is None:
        if version is None and (joined := releases_with(campaign).first()):
            message = _("“{name}” has no release of its own. Its items are in {release}.")
            raise NotFound(message.format(name=campaign, release=joined))
        if version is None:
            raise NotFound(_("“{name}” has not been released yet.").format(name=campaign))
        raise NotFound(_("“{name}” has no release {number}.").format(name=campaign, number=version))
    return release


def releases_with(*campaigns: Campaign) -> QuerySet[Release]:
    """Their own releases and those that join one of them, the newest first."""
    joining = Release.objects.filter(joined__in=campaigns)
    return Release.objects.filter(Q(campaign__in=campaigns) | Q(pk__in=joining)).order_by("-pk")


def latest_releases_with(*campaigns: Campaign) -> QuerySet[Release]:
    """Of the releases that have their items, the latest under each campaign's name."""
    return releases_with(*campaigns).order_by("campaign_id", "-version").distinct("campaign_id")


def release_for(user: User, name: str, version: int) -> tuple[CampaignAccess, Release]:
    """An unverified release shows presupposed labels of items that may yet be adjudicated."""
    access = access_to(user, name, Right.RELEASE)
    release = release_of(access.campaign, version)
    require_in_joined(user, release.joined.all(), Right.RELEASE)
    if release.datasheet["unverified"]:
        _require_presupposed(access, release)
    return access, release


def package_for(user: User, name: str, version: int, format_name: str) -> Package:
    access, release = release_for(user, name, version)
    if format_name in formats_hidden_from(access, release):
        _require_presupposed(access, release)
    return package_of(release, format_name)


def formats_hidden_from(access: CampaignAccess, release: Release) -> frozenset[str]:
    """Some formats give each item's presupposed label, and a decision can still be revised."""
    accesses = [access, *(access_in(access.user, each) for each in release.joined.all())]
    revealing = access.campaign.task.releaser.formats_with_presupposed
    return frozenset() if all(each.has(Right.PREPARE) for each in accesses) else revealing


def _require_presupposed(access: CampaignAccess, release: Release) -> None:
    access.require(Right.PREPARE)
    require_in_joined(access.user, release.joined.all(), Right.PREPARE)


def check_may_release(access: CampaignAccess, choices: Json) -> None:
    """What a release with these choices asks of its maker, besides `Right.RELEASE`."""
    others = choices.get("with_campaigns") or ()
    require_in_joined(access.user, others, Right.RELEASE)
    if choices.get("presupposed"):
        access.require(Right.PREPARE)
        require_in_joined(access.user, others, Right.PREPARE)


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
