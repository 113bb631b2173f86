from annotation.campaigns.models import Campaign


def suggested_guidelines(campaign: Campaign, language: str | None = None) -> str:
    """In the language of the items, which every annotator reads: so one version is one text."""
    return campaign.task.suggested_guidelines(campaign, language or campaign.language)


def current_guidelines(campaign: Campaign) -> str:
    """A draft that has none of its own follows its settings."""
    latest = campaign.guidelines.first()
    return latest.text if latest else suggested_guidelines(campaign)
