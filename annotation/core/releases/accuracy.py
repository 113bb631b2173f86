"""How accuracy is measured and reported."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any

from annotation.core.agreement.estimates import wilson_interval

FOLDS = 5
"""The number of folds where baselines are cross-validated."""
MIN_SCORED = 20
"""Thinning leaves at least so many items to score, and ignores a shortcut that covers fewer."""
MIN_TO_TELL = 50
"""On fewer scored items than this, no accuracy is a reason to start thinning."""
MAJORITY, COMBINED = "majority", "combined"
"""The baseline that is no shortcut, and the shortcut that joins all the others."""
BAND = 0.05
"""The width of a band of collocate similarity. The hard subset is balanced within each band."""


class Obstacle(StrEnum):
    """Why a release has a shortcut above its limit."""

    TOO_FEW = "too_few"
    TOO_EASY = "too_easy"
    EARLIER_ITEMS = "earlier_items"
    HARD_ONLY = "hard_only"


def above_limit(baselines: Mapping[str, Any], limit: float = -1) -> dict[str, Any]:
    """The result of each shortcut whose accuracy is above the limit, the best first."""
    results = ((name, parts["all"]) for name, parts in baselines.items() if name != MAJORITY)
    above = (each for each in results if each[1]["items"] and each[1]["accuracy"] > limit)
    return dict(sorted(above, key=lambda each: -each[1]["accuracy"]))


def best_shortcut(baselines: Mapping[str, Any]) -> dict[str, Any] | None:
    """The `name` and result of the most accurate shortcut, of those with enough items if any."""
    results = [{"name": name, **result} for name, result in above_limit(baselines).items()]
    return max(results, key=lambda result: result["items"] >= MIN_SCORED, default=None)


def was_thinned(datasheet: Mapping[str, Any]) -> bool:
    """Whether any of a release's items were chosen against its shortcuts."""
    shortcuts = datasheet.get("shortcuts", {})
    return bool(shortcuts.get("left_out") or shortcuts.get("replaced"))


def pooled(all_baselines: Collection[Mapping[str, Any]]) -> dict[str, Any]:
    """The baselines of several parts of speech as one. Each has answered its own items."""

    def together(results: list[Mapping[str, Any]]) -> dict[str, Any]:
        right = sum(round(each["accuracy"] * each["items"]) for each in results if each["items"])
        return accuracy_of(right, sum(each["items"] for each in results))

    return {
        name: {part: together([each[name][part] for each in all_baselines]) for part in parts}
        for name, parts in next(iter(all_baselines), {}).items()
    }


def accuracy_of(right: float, items: int) -> dict[str, Any]:
    """The accuracy of so many `right` answers, with Wilson's 95% interval. None without items.

    >>> accuracy_of(80, 100)
    {'items': 100, 'accuracy': 0.8, 'interval': [0.7112, 0.8666]}
    """
    if not items:
        return {"items": 0, "accuracy": None, "interval": None}
    interval = [abs(round(bound, 4)) for bound in wilson_interval(right, items)]
    return {"items": items, "accuracy": right / items, "interval": interval}
