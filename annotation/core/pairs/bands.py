"""Bands of collocate similarity, and which label each of them is short of."""

from collections import Counter
from collections.abc import Iterable
from math import floor

from annotation.core.formats.labels import DIFFERENT, SAME

BAND_WIDTH = 0.1


def band_of(similarity: float) -> int:
    """The number of its band.

    >>> band_of(0.05), band_of(0.15), band_of(-0.05)
    (0, 1, -1)
    """
    return floor(similarity / BAND_WIDTH)


class Shortfall:
    """How many items each band lacks to have as many of one label as of the other.

    >>> Shortfall([(SAME, 0.11), (SAME, 0.12), (SAME, 0.01), (DIFFERENT, -0.3)]).lacking()
    {('different', 1): 2, ('same', -3): 1, ('different', 0): 1}
    """

    def __init__(self, items: Iterable[tuple[str, float]], only: str = "") -> None:
        self._only = only
        self._more_same: Counter[int] = Counter()
        for label, similarity in items:
            self.add(label, similarity)

    def add(self, label: str, similarity: float) -> None:
        """Count one more item."""
        self._more_same[band_of(similarity)] += 1 if label == SAME else -1

    def lacking(self) -> dict[tuple[str, int], int]:
        """By label and band, the greatest lack first. Of the label `only`, if one was given."""
        bands = sorted(self._more_same.items(), key=lambda band: (-abs(band[1]), band[0]))
        lacks = (((DIFFERENT if more > 0 else SAME, band), abs(more)) for band, more in bands)
        return {key: count for key, count in lacks if count and self._only in ("", key[0])}
