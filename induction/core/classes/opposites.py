"""Adjectives that are contrasted with each other, and so are no near-synonyms however alike.

Antonyms share sentences far more often than by chance (Justeson & Katz 1991), and so do sister
terms such as colours. Near-synonyms do too, but they also stand side by side ("warm, soft bed"),
which opposites cannot.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.tokens import adjective_tokens
from induction.core.corpus.index import CorpusIndex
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


def meetings_in(
    index: CorpusIndex, row_of: Mapping[str, int], progress: Progress = SILENT
) -> Meetings:
    """The meetings of the adjectives of `row_of`, in either order."""
    beside, apart = Meetings.none(len(row_of))
    for tokens in adjective_tokens(index, row_of, _("Looking for opposites"), progress):
        rows, sentences, listed = tokens.rows, tokens.sentences, tokens.listed(1)
        for lag in range(1, REACH + 1):
            first, second = rows[:-lag], rows[lag:]
            gap = tokens.places[lag:] - tokens.places[:-lag]
            met = (sentences[:-lag] == sentences[lag:]) & (gap <= REACH)
            met &= (first >= 0) & (second >= 0) & (first != second)
            adjacent = (gap == 1 + listed[:-lag])[met]
            cells = first[met], second[met]
            beside += csr_array((adjacent.astype(float), cells), shape=beside.shape)
            apart += csr_array(((~adjacent).astype(float), cells), shape=beside.shape)
    return Meetings(beside + beside.T, apart + apart.T)


def are_negated(words: Sequence[str], language: str) -> NDArray[np.bool_]:
    """Whether each word looks as if it had a negating affix.

    >>> are_negated(["boldog", "boldogtalan", "ismeretlen"], "hu").tolist()
    [False, True, True]
    """
    affix = re.compile(language_named(language).grammar.negating_affix)
    return np.array([bool(affix.search(word)) for word in words], dtype=bool)
