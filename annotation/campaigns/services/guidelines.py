from django.db import transaction

from annotation.campaigns.models import Campaign
from annotation.campaigns.services import slots
from huwic_base.accounts.models import User


@transaction.atomic
def publish_guidelines(campaign: Campaign, *, text: str, author: User | None) -> None:
    """Add a version, unless the text is the present one."""
    slots.lock_campaign(campaign)
    text = "\n".join(text.strip().splitlines())
    if campaign.guidelines.filter(version=campaign.guidelines_version, text=text).exists():
        return
    campaign.guidelines_version += 1
    campaign.guidelines.create(version=campaign.guidelines_version, text=text, author=author)
    campaign.save(update_fields=["guidelines_version"])
