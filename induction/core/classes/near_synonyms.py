"""Choosing for each sense the neighbours of its word that are likely to be near-synonyms."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.classes.algebra import Indices, Matrix, positive_pmi
from induction.core.classes.opposites import Meetings, are_negated
from induction.core.classes.scoring import Scorer
from induction.core.classes.space import WordSpace
from induction.core.classes.weights import Weights

WEIGHTS = Weights.named("near_synonyms")
MIN_CHANCE = 0.75
PER_SENSE = 3
COLLOCATES = 12
"""A sense is judged by so many of its collocates, the commonest with the word."""

_CROWD = 10
_PRIOR_COLLOCATES = 2
_SHARED_STEM = 0.3
"""Words that are spelled so alike are taken to have one stem."""
_BLOCK = 200


class Signs(NamedTuple):
    """The features by which a neighbour is judged to stand for a word in one of its senses.

    Each has a number for each neighbour, and `fit` has a row of them for each sense.
    """

    closeness: Matrix
    """Their cosine, less the mean cosine of each with its own nearest neighbours."""
    contrast: Matrix
    """How much nearer the neighbour is to an opposite of the word than to the word, if it is."""
    spelling: Matrix
    """The squared cosine of their pairs of letters."""
    side_by_side: Matrix
    """The logarithm of how often they stand next to each other."""
    company: Matrix
    """The cosine of the other adjectives that they stand next to."""
    variety: Matrix
    """The entropy of the kinds of the neighbour's collocates."""
    repetition: Matrix
    """The neighbour's usages per different collocate: a word of set phrases stands for no other."""
    breadth: Matrix
    """The logarithm of the number of the neighbour's collocates."""
    fit: Matrix
    """The root of the share of the sense's collocates that were seen with the neighbour."""


class NearSynonymFinder:
    """Judges each word's neighbours, other than its opposites and those not in `neighbours`."""

    def __init__(
        self,
        space: WordSpace,
        scorer: Scorer,
        neighbours: Mapping[int, Indices],
        meetings: Meetings,
        progress: Progress,
    ) -> None:
        self._space = space
        self._candidates: dict[int, tuple[Indices, Matrix]] = {}
        if not neighbours or len(space.synonym_pool) < 2:
            return
        progress.stage(_("Looking for near-synonyms"), len(neighbours))
        self._seen = (space.pairs[space.synonym_pool] > 0).T.toarray(order="C")

        vectors = space.vectors
        cosines = {row: vectors[near] @ vectors[row] for row, near in neighbours.items()}
        crowding = np.zeros(len(vectors))
        crowding[list(cosines)] = [own[:_CROWD].sum() / _CROWD for own in cosines.values()]
        is_word = np.isin(range(len(vectors)), list(neighbours))
        negated = are_negated(space.words, space.collocates.language)
        letters, company = _profiles(_letter_pairs(space.words)), _profiles(meetings.beside)
        opposed = meetings.opposites()

        words = list(neighbours)
        for start in range(0, len(words), _BLOCK):
            block = words[start : start + _BLOCK]
            rows = np.repeat(block, [len(neighbours[row]) for row in block])
            others = np.concatenate([neighbours[row] for row in block])
            nearness = np.concatenate([cosines[row] for row in block])
            to_opposites = [
                (vectors[neighbours[row]] @ vectors[own].T).max(axis=1, initial=-1)
                for row, own in zip(block, opposed[block].tolil().rows, strict=True)
            ]
            spelling = letters[rows].multiply(letters[others]).sum(axis=1)
            negates = (negated[rows] != negated[others]) & (spelling >= _SHARED_STEM)
            kept = is_word[others] & ~negates & ~opposed[rows, others]
            signs = np.array(
                [
                    nearness - (crowding[rows] + crowding[others]) / 2,
                    (np.concatenate(to_opposites) - nearness).clip(min=0),
                    spelling**2,
                    np.log1p(meetings.beside[rows, others]),
                    company[rows].multiply(company[others]).sum(axis=1),
                    scorer.variety[others],
                    scorer.repetition[others],
                    scorer.breadth[others],
                ],
                dtype=np.float32,
            )
            for row in block:
                own = np.flatnonzero(kept & (rows == row))
                self._candidates[row] = others[own], signs[:, own]
            progress.advance(len(block))

    def of_senses(
        self, row: int, senses: Sequence[Indices], wanted: NDArray[np.bool_]
    ) -> list[Indices]:
        """For each set of the word's collocates, its near-synonyms among the `wanted` rows.

        Each goes only to the sense that it fits best, and a sense may get none.
        """
        if row not in self._candidates:
            return [np.empty(0, np.intp)] * len(senses)
        others, signs = self.signs(row, senses)
        chances = WEIGHTS.chance(signs._asdict())
        best, chance = chances.argmax(axis=0), chances.max(axis=0)
        order = np.argsort(-chance, kind="stable")
        order = order[(wanted[others] & (chance >= MIN_CHANCE))[order]]
        return [others[order[best[order] == sense][:PER_SENSE]] for sense in range(len(senses))]

    def signs(self, row: int, senses: Sequence[Indices]) -> tuple[Indices, Signs]:
        """The rows of the word's candidates, and what `of_senses` weighs of them."""
        space = self._space
        others, of_pairs = self._candidates[row]
        cells = slice(*space.pairs.indptr[row : row + 2])
        usages = np.zeros(space.pairs.shape[1], dtype=np.int64)
        usages[space.pairs.indices[cells]] = space.pairs.data[cells]
        heads = [own[np.argsort(-usages[own], kind="stable")[:COLLOCATES]] for own in senses]
        places = np.searchsorted(space.synonym_pool, others)
        seen = [
            self._seen[own[:, None], places].sum(axis=0) / (len(own) + _PRIOR_COLLOCATES)
            for own in heads
        ]
        return others, Signs._make([*of_pairs, np.sqrt(seen)])


def _letter_pairs(words: Sequence[str]) -> csr_array:
    """Words by pairs of letters. A space marks the beginning, since stems come first."""
    column_of: dict[tuple[str, str], int] = {}
    cells = [
        (row, column_of.setdefault(letters, len(column_of)))
        for row, word in enumerate(words)
        for letters in pairwise(f" {word}")
    ]
    rows, columns = np.array(cells, dtype=np.intp).reshape(-1, 2).T
    return csr_array((np.ones(len(cells)), (rows, columns)), shape=(len(words), len(column_of)))


def _profiles(counts: csr_array) -> csr_array:
    """The rows as positive PMI, scaled to length one."""
    rows = positive_pmi(counts)
    rows.data /= np.repeat(np.sqrt(rows.multiply(rows).sum(axis=1)), np.diff(rows.indptr))
    return rows
