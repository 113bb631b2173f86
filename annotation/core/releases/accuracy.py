"""How accuracy is measured and reported."""

from typing import Any

from annotation.core.agreement.estimates import wilson_interval

FOLDS = 5
"""The number of folds in the baselines' cross-validation."""
BAND = 0.05
"""The width of a band of noun similarity. The hard subset is balanced within each band."""


def accuracy_of(right: int, items: int) -> dict[str, Any]:
    """The accuracy of so many `right` answers, with Wilson's 95% interval. None without items.

    >>> accuracy_of(80, 100)
    {'items': 100, 'accuracy': 0.8, 'interval': [0.7112, 0.8666]}
    """
    if not items:
        return {"items": 0, "accuracy": None, "interval": None}
    interval = [abs(round(bound, 4)) for bound in wilson_interval(right, items)]
    return {"items": items, "accuracy": right / items, "interval": interval}
