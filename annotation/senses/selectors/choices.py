"""A word's senses, as annotators are offered them."""

from collections.abc import Iterable

from annotation.campaigns.task import Choice
from annotation.senses.models import SampleSense

SENSE_KEYS = "0123456789abefhijklmoprstvwyz"
"""By a sense's number. The missing letters serve the page itself."""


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
    """It stays the same whatever becomes of the other senses. Past the last key, there is none."""
    return SENSE_KEYS[sense.number : sense.number + 1]
