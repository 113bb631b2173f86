"""What corpora and vectors say about an adjective's senses."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Protocol

from induction.core.review.entries import Entry, Sense

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SENSES_PER_PAGE = 12
"""How many senses are shown together and compared with each other."""


class PairCounts(Protocol):
    """C(a,n) in one corpus."""

    def among(self, adjective: str, nouns: Iterable[str]) -> Mapping[str, int]: ...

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

    def counts(self, adjective: str, nouns: Collection[str]) -> Counter[str]:
        """Holds only the nouns that it occurs with."""
        counts: Counter[str] = Counter()
        for name in self.counted:
            counts.update(self.pairs[name].among(adjective, nouns))
        return counts

    def attested(self, adjective: str, nouns: Collection[str]) -> dict[str, dict[str, int]]:
        """For each noun that some corpus has with it, the count in each such corpus."""
        found: dict[str, dict[str, int]] = {}
        for name, pairs in self.pairs.items():
            for noun, count in pairs.among(adjective, nouns).items():
                found.setdefault(noun, {})[name] = count
        return {noun: found[noun] for noun in nouns if noun in found}

    def counts_of(self, adjective: str, nouns: Collection[str]) -> dict[str, int]:
        """In the order of frequency, and where that ties in the order given."""
        counts = self.counts(adjective, nouns)
        return {noun: counts[noun] for noun in sorted(nouns, key=lambda noun: -counts[noun])}

    def commonest_nouns(self, adjective: str, limit: int) -> dict[str, int]:
        """Among those that are commonest in some corpus: an adjective can have 50,000 nouns."""
        tops = {name: self.pairs[name].commonest(adjective, limit) for name in self.counted}
        counts = Counter(dict.fromkeys(sorted(set().union(*tops.values())), 0))
        for name, top in tops.items():
            counts.update({**top, **self.pairs[name].among(adjective, counts.keys() - top)})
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
    seen_with = senses_seen_with(counts, senses, evidence)
    found = [
        Collocate(noun, count, log_dice(count, adjective_freq, noun_freq[noun]), seen_with[noun])
        for noun, count in counts.items()
    ]
    telling = [collocate for collocate in found if collocate.count > 1 or collocate.seen_with]
    return sorted(telling or found, key=lambda collocate: (-collocate.log_dice, collocate.noun))


def senses_seen_with(
    nouns: Collection[str], senses: Sequence[Sense], evidence: Evidence
) -> dict[str, tuple[int, ...]]:
    """For each noun, the senses whose every member occurs with it. A sense of one is left out."""
    near_synonyms = {near_synonym for sense in senses for near_synonym in sense.near_synonyms}
    seen = {
        near_synonym: set(evidence.counts(near_synonym, nouns)) for near_synonym in near_synonyms
    }
    shared = {
        sense.id: set.intersection(*(seen[near_synonym] for near_synonym in sense.near_synonyms))
        for sense in senses
        if len(sense.near_synonyms) > 1
    }
    return {noun: tuple(sense for sense in shared if noun in shared[sense]) for noun in nouns}
