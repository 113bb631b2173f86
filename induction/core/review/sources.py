"""Gathering evidence from corpus indexes and vectors."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from induction.core.names import name_shares
from induction.core.review.entries import Sense
from induction.core.review.evidence import Evidence, PairCounts

if TYPE_CHECKING:
    from induction.core.corpus.index import CorpusIndex
    from induction.core.vectors.store import VectorStore


REMEMBERED = 64
"""Adjectives whose nouns a process keeps: enough for the page that is being edited."""


@dataclass(frozen=True)
class Sources:
    language: str
    vague_nouns: frozenset[str]
    indexes: Mapping[str, "CorpusIndex"]
    """Every corpus in the language, by name."""
    counted: Sequence[str]
    """Those whose counts and sentences are shown."""
    store: "VectorStore | None" = None

    def evidence(self, adjectives: Iterable[str], senses: Sequence[Sense]) -> Evidence:
        members = {*adjectives, *(member for sense in senses for member in sense.members)}
        vectors = {}
        if self.store is not None:
            nouns = {noun for sense in senses for noun in sense.nouns}
            vectors = dict(zip(*self.store.lookup(nouns), strict=True))
        shares = [name_shares(self.indexes[name], members) for name in self.counted]
        return Evidence(
            self.language,
            self.vague_nouns,
            {name: _pair_counts(index, members) for name, index in self.indexes.items()},
            self.counted,
            vectors,
            {word: max((share[word] for share in shares), default=0) for word in members},
        )

    def adjective_freq(self, words: Iterable[str]) -> Counter[str]:
        wanted = list(words)
        return _total(self.indexes[name].adjective_freq(wanted) for name in self.counted)

    def noun_freq(self, words: Iterable[str]) -> Counter[str]:
        wanted = list(words)
        return _total(self.indexes[name].noun_freq(wanted) for name in self.counted)


def _pair_counts(index: "CorpusIndex", adjectives: Iterable[str]) -> PairCounts:
    """Every edit asks again, and decoding a common adjective's nouns is most of its time."""
    found = {word: _remembered(index.folder, index.figures, word) for word in adjectives}
    for word, counts in index.pair_counts(word for word in found if not found[word]).items():
        found[word].update(counts)
    return found


@lru_cache(REMEMBERED)
def _remembered(*key: Hashable) -> dict[str, int]:
    """A place for counts. Unlike a cached method, it keeps no index and no file open."""
    return {}


def _total(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for part in counts:
        total.update(part)
    return total
