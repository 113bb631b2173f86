"""What corpora and vectors say about an adjective's senses."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Protocol

from induction.core.review.entries import Entry, Sense

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SENSES_AT_ONCE = 12
"""How many senses are shown together and compared with each other."""


class PairCounts(Protocol):
    """C(a,n) in one corpus."""

    def count(self, adjective: str, noun: str) -> int: ...

    def commonest(self, adjective: str, limit: int) -> Mapping[str, int]: ...


@dataclass(frozen=True)
class Evidence:
    language: str = "hu"
    vague_nouns: frozenset[str] = frozenset()
    pairs: Mapping[str, PairCounts] = field(default_factory=dict)
    """Of every corpus in the language, by its name. Any of them can give a counter-example."""
    counted: Sequence[str] = ()
    """The corpora whose counts are shown, added up."""
    vectors: Mapping[str, "NDArray[np.float32]"] = field(default_factory=dict)
    name_share: Mapping[str, float] = field(default_factory=dict)

    def count(self, adjective: str, noun: str) -> int:
        return sum(self.pairs[name].count(adjective, noun) for name in self.counted)

    def attested(self, adjective: str, noun: str) -> dict[str, int]:
        """The count in each corpus that has the pair."""
        return {
            name: count
            for name, pairs in self.pairs.items()
            if (count := pairs.count(adjective, noun))
        }

    def counts_of(self, adjective: str, nouns: Iterable[str]) -> dict[str, int]:
        """In the order of frequency, and where that ties in the order given."""
        counts = {noun: self.count(adjective, noun) for noun in nouns}
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def commonest_nouns(self, adjective: str, limit: int) -> dict[str, int]:
        """Among those that are commonest in some corpus: an adjective can have 50,000 nouns."""
        tops = {name: self.pairs[name].commonest(adjective, limit) for name in self.counted}
        counts: Counter[str] = Counter()
        for noun in sorted({noun for top in tops.values() for noun in top}):
            for name, top in tops.items():
                counts[noun] += top.get(noun) or self.pairs[name].count(adjective, noun)
        return dict(counts.most_common(limit))


@dataclass(frozen=True)
class Collocate:
    noun: str
    count: int
    log_dice: float
    seen_with: tuple[int, ...]
    """The senses whose every member occurs with this noun."""


def log_dice(together: int, first: int, second: int) -> float:
    """The strength of a collocation, at most 14, whatever the corpus's size (Rychlý 2008).

    >>> log_dice(50, 100, 100)
    13.0
    """
    return 14 + math.log2(2 * together / (first + second))


def unplaced_nouns(entry: Entry, evidence: Evidence, limit: int) -> dict[str, int]:
    """Of the adjective's commonest nouns, those that no live sense has or has dropped."""
    placed = {noun for sense in entry.live for noun in sense.nouns + sense.dropped}
    counts = evidence.commonest_nouns(entry.adjective, limit + len(placed))
    return dict(islice(((noun, counts[noun]) for noun in counts if noun not in placed), limit))


def collocates(
    counts: Mapping[str, int],
    adjective_freq: int,
    noun_freq: Mapping[str, int],
    senses: Sequence[Sense],
    evidence: Evidence,
) -> list[Collocate]:
    """Strongest first. logDice flatters a rare noun seen once, so those go unless a sense fits."""
    found = [
        Collocate(
            noun,
            count,
            log_dice(count, adjective_freq, noun_freq[noun]),
            senses_seen_with(noun, senses, evidence),
        )
        for noun, count in counts.items()
    ]
    telling = [collocate for collocate in found if collocate.count > 1 or collocate.seen_with]
    return sorted(telling or found, key=lambda collocate: (-collocate.log_dice, collocate.noun))


def senses_seen_with(noun: str, senses: Sequence[Sense], evidence: Evidence) -> tuple[int, ...]:
    return tuple(
        sense.id
        for sense in senses
        if len(sense.members) > 1 and all(evidence.count(member, noun) for member in sense.members)
    )
