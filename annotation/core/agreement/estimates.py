"""Figures with their uncertainty."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, TypeVar

from huwic_base.i18n import gettext as _

CONFIDENCE = 0.95

_End = TypeVar("_End", float, str)
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and the number of items behind it, or the reason why it is undefined."""

    value: float | None
    items: int
    interval: tuple[float, float] | None = None
    reason: str = ""


def no_shared_items() -> Estimate:
    """What any figure of agreement is while no item has two labels."""
    reason = _("There are no shared items: no item has a label from two annotators.")
    return Estimate(None, 0, reason=reason)


def figures_as_json(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    """Each value and its interval; under `undefined`, the reason for each that is None."""
    figures: dict[str, Any] = {}
    for name, each in estimates.items():
        figures |= {name: each.value, f"{name}_interval": each.interval and list(each.interval)}
    undefined = {name: each.reason for name, each in estimates.items() if each.value is None}
    return figures | {"undefined": undefined}


def interval_to_show(ends: Sequence[_End] | None) -> tuple[_End, _End] | None:
    """An interval's two ends, as numbers or as written, or None if it has no width.

    Where all items came out alike, so does every resample, and that would pass for certainty.

    >>> interval_to_show([0.5, 0.75]), interval_to_show([1.0, 1.0])
    ((0.5, 0.75), None)
    """
    return (ends[0], ends[1]) if ends and ends[0] != ends[1] else None


def wilson_interval(hits: Any, total: Any) -> tuple[Any, Any]:
    """The 95% interval of `hits` in `total` trials, as numbers or as columns (Wilson 1927).

    Unlike a bootstrap, it stays wide when a few trials all came out alike.

    >>> [round(bound, 2) for bound in wilson_interval(5, 5)]
    [0.57, 1.0]
    """
    centre = hits + _Z**2 / 2
    margin = _Z * (hits * (total - hits) / total + _Z**2 / 4) ** 0.5
    return (centre - margin) / (total + _Z**2), (centre + margin) / (total + _Z**2)


def share_of(hits: int, total: int) -> Estimate:
    """The share of `hits` in `total` with Wilson's interval, undefined if the total is 0."""
    if not total:
        return Estimate(None, 0, reason=_("There is nothing to compare yet."))
    low, high = wilson_interval(hits, total)
    return Estimate(hits / total, total, (max(low, 0.0), min(high, 1.0)))
