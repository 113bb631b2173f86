"""The order of the review queue: adjectives that are likely to be polysemous come first."""

from collections.abc import Set

from induction.core.classes.candidates import HUB_SENSES, WordKey, passes_rules
from induction.core.review.entries import Entry

_ENOUGH_NOUNS = 8
_FEW_SENSES = 4


def priority_upper_bound(confidence: float) -> float:
    """The highest `queue_priority` that a word of this confidence, or a lower one, can have."""
    return (1 + confidence) / 2


def queue_priority(
    entry: Entry,
    vague_nouns: Set[str],
    *,
    confidence: float | None,
    in_class: bool,
    unsupported: bool,
    key: WordKey | None = None,
) -> float:
    """An entry's priority, from 0 to 1, and below 0 for a hub.

    Adjectives with a run's `confidence` take the upper half, in its order. The lower half has four
    bands: passing rules 3.a and 3.b counts most, and then being in no word class (`in_class`).
    Within a band, the size of the second-largest sense counts most, since a `different` pair needs
    two senses. Many senses, and a finding of rule 3.d (`unsupported`), count against.
    """
    senses = entry.live
    if len(senses) > HUB_SENSES:
        return HUB_SENSES / len(senses) - 1
    if confidence:
        return priority_upper_bound(confidence)

    sizes = sorted((len(set(sense.nouns) - vague_nouns) for sense in senses), reverse=True)
    best, second = (size / (size + _ENOUGH_NOUNS) for size in [*sizes, 0, 0][:2])
    merit = (best + 3 * second) / 4 * _FEW_SENSES / max(len(senses), _FEW_SENSES)
    passing = passes_rules((sense.nouns for sense in senses), vague_nouns, key)
    band = 2 * passing + (not in_class)
    return (band + (merit / 2 if unsupported else merit)) / 8
