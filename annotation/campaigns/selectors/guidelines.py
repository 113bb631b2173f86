from annotation.campaigns.models import Campaign, Scale, Task
from annotation.core.pairs.guidelines import default_guidelines


def suggested_guidelines(campaign: Campaign, language: str | None = None) -> str:
    """In the language of the items, which every annotator reads: so one version is one text."""
    return default_guidelines(
        language=language or campaign.language,
        criterion=campaign.criterion,
        durel=campaign.scale == Scale.DUREL,
        senses=campaign.task == Task.SENSES,
    )


def current_guidelines(campaign: Campaign) -> str:
    """A draft that has none of its own follows its settings."""
    latest = campaign.guidelines.first()
    return latest.text if latest else suggested_guidelines(campaign)
