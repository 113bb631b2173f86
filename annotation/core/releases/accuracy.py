"""How accuracy is measured and reported."""

from typing import Any

from annotation.core.agreement.estimates import wilson_interval

FOLDS = 5
"""Of the baselines' cross-validation."""
BAND = 0.05
"""Of cosine: items within one band count as matched in the hard subset."""


def accuracy_of(right: int, items: int) -> dict[str, Any]:
    """With Wilson's 95% interval. Both are None without items.

    >>> accuracy_of(80, 100)
    {'items': 100, 'accuracy': 0.8, 'interval': [0.7112, 0.8666]}
    """
    if not items:
        return {"items": 0, "accuracy": None, "interval": None}
    interval = [abs(round(bound, 4)) for bound in wilson_interval(right, items)]
    return {"items": items, "accuracy": right / items, "interval": interval}
