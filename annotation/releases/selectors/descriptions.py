"""What the admin has told of a campaign's dataset."""

import msgspec

from annotation.campaigns.models import Campaign
from annotation.core.releases.description import Description
from annotation.releases.models import DatasetDescription


def description_of(campaign: Campaign) -> Description:
    stored = DatasetDescription.objects.filter(campaign=campaign).values().first()
    return msgspec.convert(stored or {}, Description)
