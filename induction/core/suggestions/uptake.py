"""How much of a model's suggestions the linguists kept."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct


class Uptake(Struct, frozen=True, kw_only=True):
    """What became of one model's suggestions. The first four count its new senses, once decided."""

    model: str
    unchanged: int = 0
    changed: int = 0
    discarded: int = 0
    """Rejected, merged into another, or never taken."""
    unchecked: int = 0
    """Accepted with no record that a person read it."""
    collocates: int = 0
    """How many it sorted, for the words that linguists have reviewed. Inventories only."""
    collocates_kept: int = 0
    """How many of those are in the accepted sense where it put them."""


def uptakes(tallies: Iterable[tuple[str, Counter[str]]]) -> tuple[Uptake, ...]:
    """Adds up counts of the fields of `Uptake` by model. One with nothing to count is left out."""
    totals: dict[str, Counter[str]] = {}
    for model, tally in tallies:
        totals.setdefault(model, Counter()).update(+tally)
    return tuple(Uptake(model=model, **totals[model]) for model in sorted(totals) if totals[model])
