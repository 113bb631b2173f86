"""A word's senses, as annotators are offered them."""

from collections.abc import Iterable

from annotation.campaigns.task import Choice
from annotation.senses.models import SampleSense

SENSE_KEYS = "0123456789abefhijklmoprstvwyz"
"""The key for each sense number. The missing letters are the page's own shortcuts."""


def sense_choices(senses: Iterable[SampleSense]) -> list[Choice]:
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


def key_of(sense: SampleSense) -> str:
    """The key that chooses a sense, which never changes. Empty once the keys have run out."""
    return SENSE_KEYS[sense.number : sense.number + 1]
