"""Describing a campaign's dataset, for the releases that are made from then on."""

from typing import Any

from annotation.campaigns.models import Campaign
from annotation.core.releases.description import cleaned
from annotation.releases.models import DatasetDescription


def describe_dataset(campaign: Campaign, **changes: Any) -> None:
    """Change these fields of its `Description`, and no others."""
    DatasetDescription.objects.update_or_create(campaign=campaign, defaults=cleaned(changes))
