"""How long work reports to whoever waits for it."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

_Unit = TypeVar("_Unit")
_UNITS_A_REPORT = 500


class Progress:
    """Reports nowhere. Jobs pass a subclass, whose methods raise `Cancelled` on request.

    Long work therefore calls `advance` at least once a second, if only with 0.
    """

    def stage(self, label: str, total: int | None = None) -> None:
        """Begin a stage of `total` units, or of unknown length."""

    def advance(self, amount: int = 1) -> None:
        """Count units of the present stage as done."""

    def counting(self, units: Iterable[_Unit]) -> Iterator[_Unit]:
        """The same units, counted as done in batches. For work that is quick on each."""
        count = 0
        for count, unit in enumerate(units, 1):
            yield unit
            if count % _UNITS_A_REPORT == 0:
                self.advance(_UNITS_A_REPORT)
        self.advance(count % _UNITS_A_REPORT)

    def log(self, message: str) -> None:
        """Tell the user something worth keeping."""


SILENT = Progress()
