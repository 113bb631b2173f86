"""How a campaign's labels have changed while people answered."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field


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
