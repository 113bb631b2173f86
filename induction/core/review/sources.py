"""Gathering evidence from corpus indexes and vectors."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from induction.core.corpus.word_classes import name_shares
from induction.core.review.entries import Sense
from induction.core.review.evidence import Evidence

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex
    from induction.core.vectors.store import VectorStore


@dataclass(frozen=True)
class EvidenceSources:
    """The corpora, vectors and vague nouns on which an inventory's review draws."""

    language: str
    vague_nouns: frozenset[str]
    indexes: Mapping[str, "CorpusIndex"]
    """Every corpus in the language, by name."""
    counted: Sequence[str]
    """The names of the corpora whose counts and sentences are shown."""
    store: "VectorStore | None" = None

    def evidence(self, adjectives: Iterable[str], senses: Sequence[Sense]) -> Evidence:
        """The evidence for these adjectives, and for these senses' near-synonyms and nouns."""
        words = {*adjectives, *(word for sense in senses for word in sense.words)}
        vectors = {}
        if self.store is not None:
            nouns = {noun for sense in senses for noun in sense.nouns}
            vectors = dict(zip(*self.store.lookup(nouns), strict=True))
        shares = [name_shares(self.indexes[name], words) for name in self.counted]
        return Evidence(
            self.language,
            self.vague_nouns,
            {name: index.pairs for name, index in self.indexes.items()},
            self.counted,
            vectors,
            {word: max((share[word] for share in shares), default=0) for word in words},
        )

    def adjective_freq(self, words: Iterable[str]) -> Counter[str]:
        """Each adjective's frequency, summed over the counted corpora."""
        wanted = list(words)
        return _total(self.indexes[name].adjective_freq(wanted) for name in self.counted)

    def noun_freq(self, words: Iterable[str]) -> Counter[str]:
        """Each noun's frequency, summed over the counted corpora."""
        wanted = list(words)
        return _total(self.indexes[name].noun_freq(wanted) for name in self.counted)


def _total(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for part in counts:
        total.update(part)
    return total
