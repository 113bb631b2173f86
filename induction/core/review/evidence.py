"""What corpora and vectors say about an adjective's senses."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from induction.core.review.entries import Sense

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SENSES_PER_PAGE = 12
"""How many senses are shown together and compared with each other."""


class PairCounts(Protocol):
    """How often each adjective modifies each noun in one corpus."""

    def among(self, adjective: str, nouns: Iterable[str]) -> Mapping[str, int]:
        """The count of each of these nouns that occurs with the adjective."""

    def commonest(self, adjective: str, limit: int) -> Mapping[str, int]:
        """The counts of the adjective's `limit` commonest nouns."""


@dataclass(frozen=True)
class Evidence:
    """The counts, vectors and settings by which the rules and the page judge some senses."""

    language: str = "hu"
    vague_nouns: frozenset[str] = frozenset()
    pairs: Mapping[str, PairCounts] = field(default_factory=dict)
    """The counts of every corpus in the language, by name. Any can give a counter-example."""
    counted: Sequence[str] = ()
    """The corpora whose counts are shown, added up."""
    vectors: Mapping[str, "NDArray[np.float32]"] = field(default_factory=dict)
    name_share: Mapping[str, float] = field(default_factory=dict)
    """How often each word, or its stem, is written as a name."""

    def counts(self, adjective: str, nouns: Collection[str]) -> Counter[str]:
        """The adjective's usages with each noun in the counted corpora. Zeros are left out."""
        counts: Counter[str] = Counter()
        for name in self.counted:
            counts.update(self.pairs[name].among(adjective, nouns))
        return counts

    def attested(self, adjective: str, nouns: Collection[str]) -> dict[str, dict[str, int]]:
        """For each noun that some corpus has with the adjective, the count by corpus name."""
        found: dict[str, dict[str, int]] = {}
        for name, pairs in self.pairs.items():
            for noun, count in pairs.among(adjective, nouns).items():
                found.setdefault(noun, {})[name] = count
        return {noun: found[noun] for noun in nouns if noun in found}

    def ranked_counts(self, adjective: str, nouns: Collection[str]) -> dict[str, int]:
        """Like `counts`, but with the zeros, and commonest first. Ties keep the given order."""
        counts = self.counts(adjective, nouns)
        return {noun: counts[noun] for noun in sorted(nouns, key=lambda noun: -counts[noun])}

    def commonest_nouns(self, adjective: str, limit: int) -> dict[str, int]:
        """The adjective's `limit` commonest nouns in the counted corpora, with their counts.

        Only each corpus's own commonest are considered, since an adjective can have 50,000 nouns.
        """
        tops = {name: self.pairs[name].commonest(adjective, limit) for name in self.counted}
        counts = Counter(dict.fromkeys(sorted(set().union(*tops.values())), 0))
        for name, top in tops.items():
            counts.update({**top, **self.pairs[name].among(adjective, counts.keys() - top)})
        return dict(counts.most_common(limit))


def senses_seen_with(
    nouns: Collection[str], senses: Sequence[Sense], evidence: Evidence
) -> dict[str, tuple[int, ...]]:
    """For each noun, the ids of the senses all of whose near-synonyms occur with it.

    A sense that has only the adjective itself is left out.
    """
    words = {word for sense in senses for word in sense.words}
    seen = {word: set(evidence.counts(word, nouns)) for word in words}
    shared = {
        sense.id: set.intersection(*(seen[word] for word in sense.words))
        for sense in senses
        if len(sense.words) > 1
    }
    return {noun: tuple(sense for sense in shared if noun in shared[sense]) for noun in nouns}
