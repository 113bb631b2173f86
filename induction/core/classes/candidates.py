"""The candidates that every method gives, and the paper's rules on their nouns."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from itertools import islice

MIN_NOUNS = 2
MIN_SENSES = 2
HUB_SENSES = 30
"""An adjective with more candidates is a hub: it resembles everything, like *nagy*."""

WordKey = Callable[[str], str]
"""Gives what all the spellings of a word have in common."""


@dataclass(frozen=True, slots=True)
class CandidateSense:
    """A proposed sense: near-synonyms, and the nouns that tell it from the word's other senses."""

    adjective: str
    members: tuple[str, ...]
    """The adjective and its near-synonyms."""
    nouns: tuple[str, ...]
    """Those that none of the adjective's other candidates has."""

    @property
    def near_synonyms(self) -> tuple[str, ...]:
        """The `members` other than the adjective itself."""
        return tuple(member for member in self.members if member != self.adjective)


def by_adjective(candidates: Iterable[CandidateSense]) -> dict[str, list[CandidateSense]]:
    """Each adjective's candidates. Adjectives and candidates keep their order."""
    senses: dict[str, list[CandidateSense]] = {}
    for candidate in candidates:
        senses.setdefault(candidate.adjective, []).append(candidate)
    return senses


def has_enough_nouns(
    nouns: Iterable[str], vague_nouns: Set[str], key: WordKey | None = None
) -> bool:
    """Whether two of the nouns are not vague (rules 3.a and 3.b of the paper).

    Nouns with the same `key` are one noun. A run's figures count each spelling, as the paper does.

    >>> has_enough_nouns(["kifejezés", "dolog"], {"dolog"})
    False
    """
    if key is not None:
        nouns, vague_nouns = map(key, nouns), set(map(key, vague_nouns))
    return len(set(nouns) - vague_nouns) >= MIN_NOUNS


def passes_rules(
    nouns_by_sense: Iterable[Iterable[str]], vague_nouns: Set[str], key: WordKey | None = None
) -> bool:
    """Whether an adjective is still ambiguous once senses with too few nouns are left out."""
    passing = (nouns for nouns in nouns_by_sense if has_enough_nouns(nouns, vague_nouns, key))
    return len(list(islice(passing, MIN_SENSES))) == MIN_SENSES
