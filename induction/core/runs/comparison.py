"""What two runs found for each adjective."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from induction.core.classes.candidates import MIN_SENSES, CandidateSense, by_adjective


class Difference(StrEnum):
    """How two runs differ on an adjective."""

    ONLY_FIRST = "only_first"
    """Ambiguous in the first run only. The second may have one candidate for it."""
    ONLY_SECOND = "only_second"
    OTHER_CLIQUES = "other_cliques"
    OTHER_NOUNS = "other_nouns"
    """The same cliques, with different nouns."""
    SAME = "same"


@dataclass(frozen=True, slots=True)
class ComparedAdjective:
    """An adjective with its candidates in each of two runs."""

    adjective: str
    difference: Difference
    first: list[CandidateSense]
    second: list[CandidateSense]


def compare(
    first: Iterable[CandidateSense], second: Iterable[CandidateSense]
) -> list[ComparedAdjective]:
    """The adjectives that are ambiguous in either run, in the order in which they first come."""
    one, other = by_adjective(first), by_adjective(second)
    senses = {word: (one.get(word, []), other.get(word, [])) for word in one | other}
    return [
        ComparedAdjective(adjective, _difference(*sides), *sides)
        for adjective, sides in senses.items()
        if max(map(len, sides)) >= MIN_SENSES
    ]


def _difference(first: list[CandidateSense], second: list[CandidateSense]) -> Difference:
    if len(second) < MIN_SENSES:
        return Difference.ONLY_FIRST
    if len(first) < MIN_SENSES:
        return Difference.ONLY_SECOND
    if {frozenset(s.members) for s in first} != {frozenset(s.members) for s in second}:
        return Difference.OTHER_CLIQUES
    return Difference.SAME if _contents(first) == _contents(second) else Difference.OTHER_NOUNS


def _contents(senses: list[CandidateSense]) -> set[tuple[frozenset[str], frozenset[str]]]:
    return {(frozenset(sense.members), frozenset(sense.nouns)) for sense in senses}
