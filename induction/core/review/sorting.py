"""Where a word's classes lie: under its senses, or still unsorted.

Classes are not stored. They follow from the word's counts alone, so they stay the same while a
linguist sorts them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from induction.core.review.entries import Entry


@dataclass(frozen=True)
class ClassPart:
    """The collocates of one class that lie in one place. Usually that is the whole class."""

    number: int
    """The class's place among the word's classes, from 1 for the commonest."""
    sense: int | None
    """None if they are unsorted."""
    nouns: tuple[str, ...]
    """The commonest first."""
    usages: int


@dataclass(frozen=True)
class Sorting:
    """A word's classes, and how much of its use the live senses cover."""

    parts: list[ClassPart]
    """Class by class. A class's largest part comes first."""
    usages: int
    sorted_usages: int

    @property
    def percent(self) -> int:
        """The share of the usages that is sorted. It is rounded down, so 100 means all."""
        return 100 * self.sorted_usages // max(self.usages, 1)


def sorting_of(
    entry: Entry, counts: Mapping[str, int], classes: Sequence[Sequence[str]]
) -> Sorting:
    """Divides each class among the live senses. A dropped collocate is in no part.

    `counts` has the word's usages with every collocate.
    """
    owned = {sense.id: set(sense.nouns) for sense in entry.live}
    in_senses = {noun for nouns in owned.values() for noun in nouns}
    dropped = {noun for sense in entry.live for noun in sense.dropped}
    unsorted = {noun for nouns in classes for noun in nouns} - in_senses - dropped
    places: list[tuple[int | None, set[str]]] = [*owned.items(), (None, unsorted)]

    parts = [
        ClassPart(number, sense, here, sum(counts[noun] for noun in here))
        for number, nouns in enumerate(classes, start=1)
        for sense, held in places
        if not held.isdisjoint(nouns)
        for here in [tuple(noun for noun in nouns if noun in held)]
    ]
    parts.sort(key=lambda part: (part.number, -len(part.nouns), -part.usages))
    return Sorting(parts, sum(counts.values()), sum(counts.get(noun, 0) for noun in in_senses))
