"""How a campaign's labels have changed while people answered."""

from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field
from itertools import permutations


@dataclass(frozen=True)
class LabelChanges:
    """Labels that have been withdrawn, split or added. Nobody is marked wrong for these."""

    withdrawn: Set[str] = frozenset()
    """No item may keep one of these as its final label."""
    splits: Set[tuple[str, str]] = frozenset()
    """Each label that was split, with each of its parts and of their parts."""
    added: Mapping[str, float] = field(default_factory=dict)
    """When each later label was first offered, as a Unix time. A part is as old as its whole."""

    @property
    def abandoned(self) -> Set[str]:
        """The withdrawn labels that no part stands in for."""
        return self.withdrawn - {whole for whole, part in self.splits if part not in self.withdrawn}

    def are_compatible(self, one: str, other: str) -> bool:
        """Whether two labels are the same, or one is a part of the other."""
        return one == other or (one, other) in self.splits or (other, one) in self.splits

    def wholes_among(self, answers: Collection[str]) -> dict[str, str]:
        """Of one item's answers, each part whose whole is there too, with the largest such whole.

        Whoever gave the whole was offered no parts, so they are compared as the whole.

        >>> LabelChanges(splits={("a", "a1"), ("a", "a2")}).wholes_among(["a", "a2", "b"])
        {'a2': 'a'}
        """
        given = [
            (one, other) for one, other in permutations(answers, 2) if (one, other) in self.splits
        ]
        parts = {part for _whole, part in given}
        return {part: whole for whole, part in given if whole not in parts}
