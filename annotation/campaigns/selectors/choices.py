"""What can be said of an item, in words and keys."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.campaigns.models import Campaign, Item, Scale, Task
from annotation.core.formats.labels import BAD_EXAMPLE, DIFFERENT, SAME, UNDECIDED
from annotation.senses.models import Sense
from annotation.senses.selectors.sense_lists import senses_in, senses_of, standing_senses
from huwic_base.errors import BadInput

SENSE_KEYS = "0123456789abefhijklmoprstvwyz"
"""By a sense's number. The missing letters serve the page itself."""


class Choice(NamedTuple):
    label: str
    text: str
    key: str
    abstains: bool = False
    definition: str = ""
    examples: str = ""
    group: str = ""


def final_choices(campaign: Campaign, item: Item) -> list[Choice]:
    """What an item's final label can be."""
    if campaign.task == Task.SENSES:
        return sense_choices(sense for sense in senses_of(item) if sense.is_offered)
    return _same_or_different()


def answer_choices(campaign: Campaign, item: Item, *, withdrawn: bool = False) -> list[Choice]:
    """What an annotator can answer, if need be with the senses that are no longer offered."""
    if campaign.task == Task.SENSES:
        senses = (sense for sense in senses_of(item) if withdrawn or sense.is_offered)
        return [*sense_choices(senses), *_abstentions(campaign)]
    graded = campaign.scale == Scale.DUREL
    return [*(_degrees() if graded else final_choices(campaign, item)), *_abstentions(campaign)]


def sense_choices(senses: Iterable[Sense]) -> list[Choice]:
    """The senses of a coarse group together, and "other" last."""
    groups: dict[str | int, list[Choice]] = {}
    for sense in sorted(senses, key=lambda sense: sense.is_other):
        meaning = " · ".join(filter(None, [sense.definition, sense.translation]))
        groups.setdefault(sense.coarse or sense.number, []).append(
            Choice(
                sense.label, str(sense), key_of(sense), False, meaning, sense.examples, sense.coarse
            )
        )
    return [choice for group in groups.values() for choice in group]


def key_of(sense: Sense) -> str:
    """It stays the same whatever becomes of the other senses. Past the last key, there is none."""
    return SENSE_KEYS[sense.number : sense.number + 1]


def label_names(campaign: Campaign) -> dict[str, str]:
    choices = [*_same_or_different(), *_degrees(), *_abstentions(campaign)]
    names = {choice.label: choice.text for choice in choices}
    if campaign.task == Task.SENSES:
        senses = list(senses_in(campaign))
        standing = standing_senses(senses)
        for sense in senses:
            now = standing[sense.label]
            names[sense.label] = str(sense) if now == sense else f"{sense} → {now}"
    return names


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


def _abstentions(campaign: Campaign) -> list[Choice]:
    bad = _("Wrongly analysed") if campaign.task == Task.SENSES else _("Bad example")
    return [
        Choice(UNDECIDED, _("Cannot decide"), "u", abstains=True),
        Choice(BAD_EXAMPLE, bad, "x", abstains=True),
    ]
