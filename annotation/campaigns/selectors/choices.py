"""What can be said of an item: its task's labels, and the abstentions that every task has."""

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item
from annotation.campaigns.task import Choice
from annotation.core.campaigns.abstentions import BAD_EXAMPLE, UNDECIDED
from huwic_base.errors import BadInput


def answer_choices(campaign: Campaign, item: Item, *, withdrawn: bool = False) -> list[Choice]:
    """With `withdrawn`, also the labels that are no longer offered."""
    labels = campaign.task.answer_choices(campaign, item, withdrawn=withdrawn)
    return [*labels, *_abstentions(campaign)]


def label_names(campaign: Campaign) -> dict[str, str]:
    abstentions = {choice.label: choice.text for choice in _abstentions(campaign)}
    return abstentions | campaign.task.label_names(campaign)


def check_label(label: str, choices: list[Choice]) -> None:
    labels = [choice.label for choice in choices]
    if label not in labels:
        message = _("“{label}” is not a label here. Choose from: {labels}.")
        raise BadInput(message.format(label=label[:80], labels=", ".join(labels)), field="label")


def _abstentions(campaign: Campaign) -> list[Choice]:
    return [
        Choice(UNDECIDED, _("Cannot decide"), "u", abstains=True),
        Choice(BAD_EXAMPLE, str(campaign.task.bad_example_text), "x", abstains=True),
    ]
