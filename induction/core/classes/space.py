"""Vectors for the words and collocates of one corpus, from its counts and any word vectors."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from huwic_base.progress import SILENT, Progress
from induction.core.classes.algebra import (
    Indices,
    Matrix,
    joined,
    nearest,
    positive_pmi,
    predicted,
    principal_components,
    truncated_svd,
    unit,
    weighted_means,
)
from induction.core.classes.collocate_space import CollocateSpace
from induction.core.classes.kinds import kinds_of
from induction.core.classes.light_uses import without_light_uses
from induction.core.classes.profiles import PROFILES, PosProfile
from induction.core.classes.set_aside import usable_collocates
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.counts import Counts
from induction.core.corpus.languages import Language
from induction.core.corpus.spellings import WordPlaces
from induction.core.corpus.wording import worded
from induction.core.vectors.store import Lookup

MIN_POOL_COLLOCATES = 7
MIN_COLLOCATE_USAGES = 3
"""How often a collocate must stand with a word. Once is enough if it has a vector."""

# Beyond these the rarest words are left out, which bounds time and memory on any corpus.
MAX_WORDS = 12_000
MAX_COLLOCATES = 20_000
MAX_POOL_SIZE = 5_000

_NEIGHBOURS = 20
_AXES = 100
_BROAD_AXES, _BROAD_COMPONENTS = 20, 30
_FINE_AXES = 50
_HALF_TRUST = 3
"""A collocate seen with so many words is placed half by them and half by its vector."""


@dataclass(frozen=True)
class WordSpace:
    """The words that have enough counts, in their usual spellings and in code-point order.

    Words are rows, and their collocates are columns.
    """

    profile: PosProfile
    words: list[str]
    row_of: WordPlaces
    freq: NDArray[np.int64]
    usages: NDArray[np.int64]
    """Of each word with a collocate, also with those that are too rare for the space."""
    collocates: CollocateSpace
    pairs: csr_array
    association: csr_array
    """Positive PMI."""
    broad: Matrix
    """Collocates on the strongest axes only, which tell their kind rather than their topic."""
    vectors: Matrix
    synonym_pool: Indices
    """The rows of the words that have enough collocates to be offered as near-synonyms."""

    @classmethod
    def of(
        cls, counts: Counts, language: Language, lookup: Lookup | None, progress: Progress = SILENT
    ) -> Self:
        """Builds the space from a corpus's counts, its language and any word vectors."""
        progress.stage(worded("Comparing nouns by their adjectives", counts.pos))
        counts, profile = counts.with_spellings_joined(language.code), PROFILES[counts.pos]
        rows, columns, embedding = _vocabulary(counts, lookup)
        words = [counts.adjectives[row] for row in rows]
        collocates = [counts.nouns[column] for column in columns]
        pairs = counts.pairs[rows][:, columns]
        pairs = without_light_uses(pairs, words, collocates, language.code, profile)
        pairs.sort_indices()
        association = positive_pmi(pairs)
        word_axes, axes = map(_centred, truncated_svd(association, _AXES))
        progress.advance(0)

        word_vectors = joined(_components(_Embedding.of(words, lookup), word_axes), word_axes)
        components = _components(embedding, axes)
        axes = _blended_with_vectors(axes, components, (pairs > 0).sum(axis=0))
        broad = joined(components[:, :_BROAD_COMPONENTS], axes[:, :_BROAD_AXES])
        fine = joined(components, axes[:, :_FINE_AXES])

        detailed = joined(broad, fine)
        if profile.words_are_nouns:
            of_words = kinds_of(word_vectors, words, language.code)
            kinds = weighted_means(association.T, of_words)
        else:
            kinds = kinds_of(detailed, collocates, language.code)
        usable = usable_collocates(counts, columns, language)
        return cls(
            profile=profile,
            words=words,
            row_of=WordPlaces(words, language.code),
            freq=counts.adjective_freq[rows],
            usages=counts.pairs[rows].sum(axis=1),
            collocates=CollocateSpace(
                language.code, collocates, counts.noun_freq[columns], detailed, kinds, usable
            ),
            pairs=pairs,
            association=association,
            broad=broad,
            vectors=word_vectors,
            synonym_pool=_commonest(np.diff(pairs.indptr), MIN_POOL_COLLOCATES, MAX_POOL_SIZE),
        )

    def rows(self, words: Iterable[str]) -> Indices:
        """The rows of these words, leaving out those that are not in the space."""
        return np.array([self.row_of[w] for w in words if w in self.row_of], dtype=np.intp)

    def neighbours(self, rows: Indices, progress: Progress = SILENT) -> dict[int, Indices]:
        """For each of these rows, the nearest other words of `synonym_pool`, nearest first."""
        vectors = self.vectors
        places = nearest(vectors[rows], vectors[self.synonym_pool], _NEIGHBOURS + 1, progress)
        return {
            row: near[near != row][:_NEIGHBOURS]
            for row, near in zip(rows.tolist(), self.synonym_pool[places], strict=True)
        }


class _Embedding(NamedTuple):
    known: NDArray[np.bool_]
    """Which of some words have a vector."""
    vectors: Matrix
    """A row for each word that has a vector."""

    @classmethod
    def of(cls, words: list[str], lookup: Lookup | None) -> Self:
        lemmas = [split_relation(word)[1] for word in words]
        asked = list(dict.fromkeys(lemmas))
        found, vectors = lookup(asked) if lookup else ([], np.zeros((0, 0), dtype=np.float32))
        place_of = {lemma: place for place, lemma in enumerate(found)}
        places = np.array([place_of.get(lemma, -1) for lemma in lemmas], dtype=np.intp)
        return cls(places >= 0, vectors[places[places >= 0]])


def _vocabulary(counts: Counts, lookup: Lookup | None) -> tuple[Indices, Indices, _Embedding]:
    """The rows and columns of the counts that get a place, and the vectors of those collocates."""
    least = PROFILES[counts.pos].min_collocates
    rows = _commonest(np.diff(counts.pairs.indptr), least, MAX_WORDS)
    usages = counts.pairs[rows].sum(axis=0)
    columns = _commonest(usages, 1, MAX_COLLOCATES)
    known, vectors = _Embedding.of([counts.nouns[column] for column in columns], lookup)
    kept = known | (usages[columns] >= MIN_COLLOCATE_USAGES)
    return rows, columns[kept], _Embedding(known[kept], vectors)


def _commonest(freq: NDArray[np.integer], minimum: int, limit: int) -> Indices:
    places = np.argsort(-freq, kind="stable")[:limit]
    return np.sort(places[freq[places] >= minimum])


def _centred(axes: Matrix) -> Matrix:
    """Unit rows without their mean, which mostly reflects frequency."""
    rows = unit(axes)
    return unit(rows - rows.sum(axis=0) / max(len(rows), 1))


def _components(embedding: _Embedding, axes: Matrix) -> Matrix:
    """Principal components, predicted from the axes for a word that has no vector.

    Without vectors, the matrix has no columns.
    """
    known, vectors = embedding
    if not known.any():
        return axes[:, :0]
    components = principal_components(unit(vectors))
    completed = np.empty((len(known), components.shape[1]), dtype=np.float32)
    completed[known] = components
    completed[~known] = predicted(axes[~known], axes[known], components)
    return completed


def _blended_with_vectors(axes: Matrix, vectors: Matrix, breadth: NDArray[np.integer]) -> Matrix:
    """Moves each collocate towards its vector. `breadth` counts its words: the fewer, the more."""
    trust = (breadth / (breadth + _HALF_TRUST)).astype(np.float32)[:, None]
    expected = predicted(vectors, trust * vectors, trust * axes)
    return np.asarray(trust * axes + (1 - trust) * unit(expected))
