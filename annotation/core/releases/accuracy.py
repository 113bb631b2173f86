"""How accuracy is measured and reported."""

from math import sqrt
from typing import Any

FOLDS = 5
"""Of the baselines' cross-validation."""
BAND = 0.05
"""Of cosine: items within one band count as matched in the hard subset."""
_Z = 1.959964


def accuracy_of(right: int, items: int) -> dict[str, Any]:
    """With Wilson's 95% interval. Both are None without items.

    >>> accuracy_of(80, 100)
    {'items': 100, 'accuracy': 0.8, 'interval': [0.7112, 0.8666]}
    """
    if not items:
        return {"items": 0, "accuracy": None, "interval": None}
    middle = right + _Z**2 / 2
    reach = _Z * sqrt(right * (items - right) / items + _Z**2 / 4)
    interval = [abs(round((middle + sign * reach) / (items + _Z**2), 4)) for sign in (-1, 1)]
    return {"items": items, "accuracy": right / items, "interval": interval}
