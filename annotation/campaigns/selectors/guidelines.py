from annotation.campaigns.models import Campaign


def suggested_guidelines(campaign: Campaign, language: str | None = None) -> str:
    """By default in the items' language, so that all annotators answer under the same text."""
    return campaign.task.suggested_guidelines(campaign, language or campaign.language)


def current_guidelines(campaign: Campaign) -> str:
    """The latest version or, for a draft that has none, the suggested text."""
    latest = campaign.guidelines.first()
    return latest.text if latest else suggested_guidelines(campaign)
