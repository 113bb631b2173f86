"""What every induction method gives, and when it is enough to review."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

MIN_NOUNS = 2
MIN_SENSES = 2
HUB_SENSES = 30
"""An adjective with more candidates is a hub: it resembles everything, like *nagy*."""


@dataclass(frozen=True, slots=True)
class CandidateSense:
    """Near-synonyms of an adjective, with the nouns that tell them from its other cliques."""

    adjective: str
    members: tuple[str, ...]
    """The clique, the adjective included."""
    nouns: tuple[str, ...]
    """Specific to this clique among the adjective's cliques."""

    @property
    def substitutes(self) -> tuple[str, ...]:
        return tuple(member for member in self.members if member != self.adjective)


def has_enough_nouns(nouns: Iterable[str], vague_nouns: Set[str]) -> bool:
    """Rules 3.a and 3.b of the paper: two nouns, not counting the vague ones.

    >>> has_enough_nouns(["kifejezés", "dolog"], {"dolog"})
    False
    """
    return len(set(nouns) - vague_nouns) >= MIN_NOUNS


def passes_rules(nouns_by_sense: Iterable[Iterable[str]], vague_nouns: Set[str]) -> bool:
    """Whether an adjective is still ambiguous once senses with too few nouns are left out."""
    return sum(has_enough_nouns(nouns, vague_nouns) for nouns in nouns_by_sense) >= MIN_SENSES
