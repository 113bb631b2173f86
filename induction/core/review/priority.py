"""How likely an adjective is to repay a linguist's minute. The queue is in this order."""

from collections.abc import Set

from induction.core.classes.candidates import HUB_SENSES, passes_rules
from induction.core.review.entries import Entry

_ENOUGH_NOUNS = 8
_FEW_SENSES = 4


def queue_priority(
    entry: Entry,
    vague_nouns: Set[str],
    *,
    confidence: float | None,
    in_class: bool,
    unsupported: bool,
) -> float:
    """From 0 to 1, and below 0 for a hub.

    Adjectives that a run has any confidence in take the upper half, in that order. Of the rest,
    those that pass rules 3.a and 3.b come first. The second-best sense counts most, since a
    `different` pair needs two; many senses, a finding of rule 3.d and a class set aside count
    against.
    """
    senses = entry.live
    if len(senses) > HUB_SENSES:
        return HUB_SENSES / len(senses) - 1
    if confidence:
        return (1 + confidence) / 2

    sizes = sorted((len(set(sense.nouns) - vague_nouns) for sense in senses), reverse=True)
    best, second = (size / (size + _ENOUGH_NOUNS) for size in [*sizes, 0, 0][:2])
    merit = (best + 3 * second) / 4 * _FEW_SENSES / max(len(senses), _FEW_SENSES)
    passing = passes_rules((sense.nouns for sense in senses), vague_nouns)
    band = 2 * passing + (not in_class)
    return (band + (merit / 2 if unsupported else merit)) / 8
