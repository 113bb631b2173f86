"""What can be said of an item, in words and keys."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.core.labels import BAD_EXAMPLE, DIFFERENT, SAME, UNDECIDED
from annotation.models import Campaign, Item, Scale
from huwic_base.errors import BadInput


class Choice(NamedTuple):
    label: str
    text: str
    key: str
    abstains: bool = False


def final_choices(campaign: Campaign, item: Item) -> list[Choice]:
    """What an item's final label can be."""
    return _same_or_different()


def answer_choices(campaign: Campaign, item: Item) -> list[Choice]:
    """What an annotator can answer."""
    graded = campaign.scale == Scale.DUREL
    return [*(_degrees() if graded else final_choices(campaign, item)), *_abstentions()]


def label_names(campaign: Campaign) -> dict[str, str]:
    choices = [*_same_or_different(), *_degrees(), *_abstentions()]
    return {choice.label: choice.text for choice in choices}


def check_label(label: str, choices: list[Choice]) -> None:
    labels = [choice.label for choice in choices]
    if label not in labels:
        message = _("“{label}” is not a label here. Choose from: {labels}.")
        raise BadInput(message.format(label=label[:80], labels=", ".join(labels)), field="label")


def _same_or_different() -> list[Choice]:
    return [Choice(SAME, _("Same sense"), "1"), Choice(DIFFERENT, _("Different senses"), "2")]


def _degrees() -> list[Choice]:
    texts = [_("Unrelated"), _("Distantly related"), _("Closely related"), _("Identical")]
    return [Choice(str(degree), text, str(degree)) for degree, text in enumerate(texts, 1)]


def _abstentions() -> list[Choice]:
    return [
        Choice(UNDECIDED, _("Cannot decide"), "u", abstains=True),
        Choice(BAD_EXAMPLE, _("Bad example"), "x", abstains=True),
    ]
