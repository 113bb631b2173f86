"""Vectors for the adjectives and nouns of one corpus, from its counts and any word vectors."""

from collections.abc import Callable, Iterable, Sequence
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
from induction.core.classes.set_aside import usable_nouns
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.counts import Counts
from induction.core.corpus.languages import Language
from induction.core.corpus.spellings import WordPlaces
from induction.core.corpus.wording import worded

Lookup = Callable[[list[str]], tuple[list[str], Matrix]]
"""Gives those of the words that have a vector, in the order asked, and their vectors."""

MIN_POOL_NOUNS = 7
MIN_NOUN_USAGES = 3
"""How often a noun must stand with an adjective. Once is enough if it has a vector."""

# Beyond these the rarest words are left out, which bounds time and memory on any corpus.
MAX_ADJECTIVES = 12_000
MAX_NOUNS = 20_000
MAX_POOL_SIZE = 5_000

_NEIGHBOURS = 20
_AXES = 100
_BROAD_AXES, _BROAD_COMPONENTS = 20, 30
_FINE_AXES = 50
_HALF_TRUST = 3
"""A noun seen with so many adjectives is placed half by them and half by its vector."""


@dataclass(frozen=True)
class WordSpace:
    """The words that have enough counts, in their usual spellings and in code-point order.

    Words are rows, and their collocates are columns. The names are those for adjectives.
    """

    profile: PosProfile
    adjectives: list[str]
    row_of: WordPlaces
    adjective_freq: NDArray[np.int64]
    usages: NDArray[np.int64]
    """Of each adjective with a noun, also with those that are too rare for the space."""
    collocates: CollocateSpace
    pairs: csr_array
    association: csr_array
    """Positive PMI."""
    broad: Matrix
    """Nouns on the strongest axes only, which tell their kind rather than their topic."""
    adjective_vectors: Matrix
    synonym_pool: Indices
    """The rows of the adjectives that have enough nouns to be offered as near-synonyms."""

    @classmethod
    def of(
        cls, counts: Counts, language: Language, lookup: Lookup | None, progress: Progress = SILENT
    ) -> Self:
        """Builds the space from a corpus's counts, its language and any word vectors."""
        progress.stage(worded("Comparing nouns by their adjectives", counts.pos))
        counts, profile = counts.with_spellings_joined(language.code), PROFILES[counts.pos]
        rows, columns, noun_embedding = _vocabulary(counts, lookup)
        adjectives = [counts.adjectives[row] for row in rows]
        nouns = [counts.nouns[column] for column in columns]
        pairs = counts.pairs[rows][:, columns]
        pairs = without_light_uses(pairs, adjectives, nouns, language.code, profile)
        pairs.sort_indices()
        association = positive_pmi(pairs)
        adjective_axes, noun_axes = map(_centred, truncated_svd(association, _AXES))
        progress.advance(0)

        adjective_vectors = joined(
            _word_vectors(_Embedding.of(adjectives, lookup), adjective_axes), adjective_axes
        )
        noun_vectors = _word_vectors(noun_embedding, noun_axes)
        noun_axes = _blended_with_vectors(noun_axes, noun_vectors, (pairs > 0).sum(axis=0))
        broad = joined(noun_vectors[:, :_BROAD_COMPONENTS], noun_axes[:, :_BROAD_AXES])
        fine = joined(noun_vectors, noun_axes[:, :_FINE_AXES])

        detailed = joined(broad, fine)
        if profile.words_are_nouns:
            of_words = kinds_of(adjective_vectors, adjectives, language.code)
            kinds = weighted_means(association.T, of_words)
        else:
            kinds = kinds_of(detailed, nouns, language.code)
        usable = usable_nouns(counts, columns, language)
        return cls(
            profile=profile,
            adjectives=adjectives,
            row_of=WordPlaces(adjectives, language.code),
            adjective_freq=counts.adjective_freq[rows],
            usages=counts.pairs[rows].sum(axis=1),
            collocates=CollocateSpace(
                language.code, nouns, counts.noun_freq[columns], detailed, kinds, usable
            ),
            pairs=pairs,
            association=association,
            broad=broad,
            adjective_vectors=adjective_vectors,
            synonym_pool=_commonest(np.diff(pairs.indptr), MIN_POOL_NOUNS, MAX_POOL_SIZE),
        )

    def rows(self, adjectives: Iterable[str]) -> Indices:
        """The rows of these adjectives, leaving out those that are not in the space."""
        return np.array([self.row_of[a] for a in adjectives if a in self.row_of], dtype=np.intp)

    def neighbours(self, rows: Indices, progress: Progress = SILENT) -> dict[int, Indices]:
        """For each of these rows, the nearest other adjectives of `synonym_pool`, nearest first."""
        vectors = self.adjective_vectors
        places = nearest(vectors[rows], vectors[self.synonym_pool], _NEIGHBOURS + 1, progress)
        return {
            row: near[near != row][:_NEIGHBOURS]
            for row, near in zip(rows.tolist(), self.synonym_pool[places], strict=True)
        }


def class_means(values: Matrix, classes: Sequence[Indices]) -> Matrix:
    """The mean of `values` for each class, whose rows follow each other. No class may be empty."""
    sizes = np.array([len(columns) for columns in classes])
    sums = np.add.reduceat(values, np.cumsum(sizes) - sizes)
    return np.asarray((sums.T / sizes).T, dtype=np.float32)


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
    """The rows and columns of the counts that get a place, and the vectors of those nouns."""
    least = PROFILES[counts.pos].min_collocates
    rows = _commonest(np.diff(counts.pairs.indptr), least, MAX_ADJECTIVES)
    usages = counts.pairs[rows].sum(axis=0)
    columns = _commonest(usages, 1, MAX_NOUNS)
    known, vectors = _Embedding.of([counts.nouns[column] for column in columns], lookup)
    kept = known | (usages[columns] >= MIN_NOUN_USAGES)
    return rows, columns[kept], _Embedding(known[kept], vectors)


def _commonest(freq: NDArray[np.integer], minimum: int, limit: int) -> Indices:
    places = np.argsort(-freq, kind="stable")[:limit]
    return np.sort(places[freq[places] >= minimum])


def _centred(axes: Matrix) -> Matrix:
    """Unit rows without their mean, which mostly reflects frequency."""
    rows = unit(axes)
    return unit(rows - rows.sum(axis=0) / max(len(rows), 1))


def _word_vectors(embedding: _Embedding, axes: Matrix) -> Matrix:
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


def _blended_with_vectors(axes: Matrix, vectors: Matrix, adjectives: NDArray[np.integer]) -> Matrix:
    """Moves a noun that has few adjectives towards where its vector says it should be."""
    trust = (adjectives / (adjectives + _HALF_TRUST)).astype(np.float32)[:, None]
    expected = predicted(vectors, trust * vectors, trust * axes)
    return np.asarray(trust * axes + (1 - trust) * unit(expected))
