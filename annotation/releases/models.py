import json
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from annotation.campaigns.models.campaigns import Campaign
from huwic_base.models import Stored


class Release(Stored):
    """A campaign's labelled items at one moment. It never changes."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="releases")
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
    def with_notes(self) -> bool:
        """Whether the annotators' notes were asked for."""
        return bool(self.datasheet.get("options", {}).get("with_notes"))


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
