"""The items of a split, as systems of any task are scored on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class ScoredItem(NamedTuple):
    """A released item with its right labels."""

    name: str
    """What it is called in kept predictions. No other item of the release has it."""
    lemma: str
    pos: str
    labels: tuple[str, ...]
    is_hard: bool = False


class Submission(NamedTuple):
    """A file's prediction for every item of a split."""

    file: str
    column: str
    predictions: dict[str, str]
    """By the item's name."""


class RowKind(StrEnum):
    """The groups of a results table, in their order."""

    SYSTEM = "system"
    BASELINE = "baseline"
    HUMAN = "human"


@dataclass(frozen=True)
class Contestant:
    """Whoever has a row in a results table. Each sequence has an entry for each item."""

    kind: RowKind
    name: str
    title: str
    credits: Sequence[float]
    """The share of its answers to the item that are right. NaN where it has none."""
    answers: Sequence[int] | None = None
    """For people, who are asked only a sample: how many of them answered the item."""

    @property
    def key(self) -> str:
        """Tells it from a contestant of another kind that has the same name."""
        return f"{self.kind}:{self.name}"
