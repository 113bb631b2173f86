"""Adjectives that are contrasted with each other, and so are no near-synonyms however alike.

Antonyms share sentences far more often than by chance (Justeson & Katz 1991), and so do sister
terms such as colours. Near-synonyms do too, but they also stand side by side ("warm, soft bed"),
which opposites cannot.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from induction.core.classes.tokens import AdjectiveTokens
from induction.core.corpus.languages import language_named

REACH = 8
MIN_MEETINGS = 4
ABOVE_CHANCE = 2
APART_FOR_EACH_BESIDE = 8


class Meetings(NamedTuple):
    """How often each two adjectives are within `REACH` words of each other in a sentence."""

    beside: csr_array
    """With at most a comma between them."""
    apart: csr_array

    @classmethod
    def none(cls, size: int) -> Self:
        """For so many adjectives that never meet."""
        return cls(csr_array((size, size)), csr_array((size, size)))

    def opposites(self) -> csr_array:
        """Whether each two adjectives are contrasted."""
        beside, apart = self
        frequent = (apart >= MIN_MEETINGS).multiply(apart > APART_FOR_EACH_BESIDE * beside)
        met, totals = apart.multiply(frequent).tocoo(), apart.sum(axis=0)
        by_chance = totals[met.row] * totals[met.col] / max(totals.sum(), 1)
        met.data = met.data >= ABOVE_CHANCE * by_chance
        met.eliminate_zeros()
        return csr_array(met)


def meetings_among(tokens: AdjectiveTokens, size: int) -> Meetings:
    """The meetings in one shard of so many adjectives, in either order."""
    rows, sentences, listed = tokens.rows, tokens.sentences, tokens.listed(1)
    found = []
    for lag in range(1, REACH + 1):
        first, second = rows[:-lag], rows[lag:]
        gap = tokens.places[lag:] - tokens.places[:-lag]
        met = (sentences[:-lag] == sentences[lag:]) & (gap <= REACH)
        met &= (first >= 0) & (second >= 0) & (first != second)
        found.append((first[met], second[met], (gap == 1 + listed[:-lag])[met]))
    first, second, adjacent = map(np.concatenate, zip(*found, strict=True))
    beside, apart = (
        csr_array((np.ones(wanted.sum()), (first[wanted], second[wanted])), shape=(size, size))
        for wanted in (adjacent, ~adjacent)
    )
    return Meetings(beside + beside.T, apart + apart.T)


def are_negated(words: Sequence[str], language: str) -> NDArray[np.bool_]:
    """Whether each word looks as if it had a negating affix.

    >>> are_negated(["boldog", "boldogtalan", "ismeretlen"], "hu").tolist()
    [False, True, True]
    """
    affix = re.compile(language_named(language).grammar.negating_affix)
    return np.array([bool(affix.search(word)) for word in words], dtype=bool)
