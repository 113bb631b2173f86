import json
from functools import cached_property
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models.campaigns import Campaign
from annotation.core.releases.joined import campaign_sheets
from annotation.core.releases.options import empty_split_warning
from huwic_base.models import Stored


class DatasetDescription(models.Model):
    """The fields of a `Description`, which each release copies into its datasheet."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    title = models.CharField(_("Title"), blank=True)
    authors = ArrayField(models.CharField(), verbose_name=_("Authors"), default=list, blank=True)
    licence = models.CharField(_("Licence"), blank=True)
    citation = models.TextField(_("Citation"), blank=True)
    intended_use = models.TextField(_("Intended use"), blank=True)
    period = models.TextField(_("Period of the texts"), blank=True)
    annotators = models.TextField(_("Annotators’ background"), blank=True)
    year = models.CharField(_("Year of publication"), blank=True)
    url = models.CharField(_("Web address"), blank=True)
    contact = models.CharField(_("Contact"), blank=True)

    def __str__(self) -> str:
        return self.title or str(self.campaign)


class Release(Stored):
    """A campaign's labelled items at one moment. It never changes."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="releases")
    joined: "models.ManyToManyField[Campaign, JoinedCampaign]" = models.ManyToManyField(
        Campaign, through="JoinedCampaign", related_name="joined_in"
    )
    """Further campaigns whose items it has. Its number is among the releases of `campaign`."""
    version = models.PositiveIntegerField()
    datasheet_json = models.TextField()
    """As text, since PostgreSQL's JSON would put its keys in another order."""
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint(fields=["campaign", "version"], name="one_release")]

    def __str__(self) -> str:
        return f"{self.campaign}-v{self.version}"

    def get_absolute_url(self) -> str:
        pages = self.campaign.task.pages
        if pages.release_template:
            return reverse("release-detail", args=[self.campaign.name, self.version])
        return reverse(pages.releases_route, args=[self.campaign.name])

    @cached_property
    def datasheet(self) -> dict[str, Any]:
        return dict(json.loads(self.datasheet_json))

    @property
    def summary(self) -> dict[str, Any]:
        """The figures that its job and `huwic export` report."""
        return {"version": self.version, **self.campaign.task.releaser.summary(self.datasheet)}

    @property
    def remarks(self) -> list[str]:
        lines = [*self.campaign.task.releaser.remarks(self.datasheet), self.split_warning]
        return [line for line in lines if line]

    @property
    def campaign_names(self) -> list[str]:
        """Its own campaign's, and then those of the joined ones."""
        return [own["campaign"] for own in campaign_sheets(self.datasheet)]

    @property
    def with_notes(self) -> bool:
        """Whether the annotators' notes were asked for."""
        return bool(self.datasheet.get("options", {}).get("with_notes"))

    @property
    def withholds_test(self) -> bool:
        return bool(self.datasheet.get("options", {}).get("withhold_test"))

    @property
    def split_warning(self) -> str:
        sizes = {name: each["items"] for name, each in self.datasheet.get("splits", {}).items()}
        return empty_split_warning(self.datasheet.get("options", {}).get("split"), sizes)


class JoinedCampaign(models.Model):
    """Keeps a campaign from being deleted while another's release has its items."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "campaign"], name="joined_once")]

    def __str__(self) -> str:
        return f"{self.campaign} in {self.release}"


class Package(Stored):
    """A release in one format, with its datasheet."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="packages")
    format = models.CharField(max_length=20)
    checksums = models.JSONField()
    """The SHA-256 of each file, by its name."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["release", "format"], name="one_package")]

    def __str__(self) -> str:
        return f"{self.release}-{self.format}"

    @property
    def files(self) -> list[str]:
        return sorted(self.checksums)

    @property
    def datasheet(self) -> dict[str, Any]:
        return dict(json.loads((self.path / "datasheet.json").read_bytes()))
