"""What corpora and vectors say about an adjective's senses."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from induction.core.corpus.collocates import ADJECTIVE, split_relation
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.word_classes import name_shares
from induction.core.review.entries import Sense

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from induction.core.corpus.joined import JoinedIndex, JoinedPairTable
    from induction.core.vectors.store import VectorStore

_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Evidence:
    """The counts, vectors and settings by which the rules and the page judge some senses."""

    language: str = "hu"
    vague_nouns: frozenset[str] = frozenset()
    pairs: Mapping[str, "JoinedPairTable"] = field(default_factory=dict)
    """The counts of every corpus in the language, by name. Any can give a counter-example."""
    counted: Sequence[str] = ()
    """The corpora whose counts are shown, added up."""
    vectors: Mapping[str, "NDArray[np.float32]"] = field(default_factory=dict)
    name_share: Mapping[str, float] = field(default_factory=dict)
    """How often each word, or its stem, is written as a name."""
    spellings: Spellings = field(default_factory=lambda: Spellings("hu"))
    pos: str = ADJECTIVE

    def counts(
        self, adjectives: Collection[str], nouns: Collection[str]
    ) -> Counter[tuple[str, str]]:
        """The usages of each (adjective, noun) in the counted corpora. Zeros are left out."""
        return _total(self.pairs[name].phrase_counts(adjectives, nouns) for name in self.counted)

    def all_counts(self, adjective: str, known: Collection[str] = ()) -> Counter[str]:
        """The adjective's usages with every noun. Those in `known` are spelt as there."""
        found = _total(self.pairs[name].nouns_of(adjective) for name in self.counted)
        return Counter(self.spellings.joined(found, known))

    def attested(
        self, adjectives: Collection[str], nouns: Collection[str]
    ) -> dict[tuple[str, str], dict[str, int]]:
        """For each (adjective, noun) that some corpus has, the count by corpus name."""
        found: dict[tuple[str, str], dict[str, int]] = {}
        for name, pairs in self.pairs.items():
            for phrase, count in pairs.phrase_counts(adjectives, nouns).items():
                found.setdefault(phrase, {})[name] = count
        return found

    def ranked_counts(self, adjective: str, nouns: Collection[str]) -> dict[str, int]:
        """Like `counts`, but with the zeros, and commonest first. Ties keep the given order."""
        counts = self.counts([adjective], nouns)
        return dict(Counter({noun: counts[adjective, noun] for noun in nouns}).most_common())


@dataclass(frozen=True)
class EvidenceSources:
    """The corpora, vectors and vague nouns on which an inventory's review draws."""

    language: str
    vague_nouns: frozenset[str]
    indexes: Mapping[str, "JoinedIndex"]
    """Every corpus in the language that has been indexed for `pos`, by name."""
    counted: Sequence[str]
    """The names of the corpora whose counts and sentences are shown."""
    store: "VectorStore | None" = None
    spellings: Spellings = field(default_factory=lambda: Spellings("hu"))
    pos: str = ADJECTIVE

    def evidence(self, adjectives: Iterable[str], senses: Sequence[Sense]) -> Evidence:
        """The evidence for these adjectives, and for these senses' near-synonyms and nouns."""
        words = {*adjectives, *(word for sense in senses for word in sense.words)}
        vectors = {}
        if self.store is not None:
            lemmas = {noun: split_relation(noun)[1] for sense in senses for noun in sense.nouns}
            known = dict(zip(*self.store.lookup(set(lemmas.values())), strict=True))
            vectors = {noun: known[lemma] for noun, lemma in lemmas.items() if lemma in known}
        shares = [name_shares(self.indexes[name], words) for name in self.counted]
        return Evidence(
            self.language,
            self.vague_nouns,
            {name: index.pairs for name, index in self.indexes.items()},
            self.counted,
            vectors,
            {word: max((share[word] for share in shares), default=0) for word in words},
            self.spellings,
            self.pos,
        )

    def adjective_freq(self, words: Collection[str]) -> Counter[str]:
        """Each adjective's frequency, summed over the counted corpora."""
        return _total(self.indexes[name].adjective_freq(words) for name in self.counted)

    def noun_freq(self, words: Collection[str]) -> Counter[str]:
        """Each noun's frequency, summed over the counted corpora."""
        return _total(self.indexes[name].noun_freq(words) for name in self.counted)


def senses_seen_with(
    nouns: Collection[str], senses: Sequence[Sense], evidence: Evidence
) -> dict[str, tuple[int, ...]]:
    """For each noun, the ids of the senses all of whose near-synonyms occur with it.

    A sense that has only the adjective itself is left out.
    """
    seen = evidence.counts({word for sense in senses for word in sense.words}, nouns)
    shared = {
        sense.id: {noun for noun in nouns if all((word, noun) in seen for word in sense.words)}
        for sense in senses
        if len(sense.words) > 1
    }
    return {noun: tuple(sense for sense in shared if noun in shared[sense]) for noun in nouns}


def _total(counts: Iterable[Mapping[_Key, int]]) -> Counter[_Key]:
    total: Counter[_Key] = Counter()
    for part in counts:
        total.update(part)
    return total
