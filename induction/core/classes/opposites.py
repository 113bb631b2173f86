"""Adjectives that are contrasted with each other, and so are no near-synonyms however alike.

Antonyms share sentences far more often than by chance (Justeson & Katz 1991), and so do sister
terms such as colours. Near-synonyms do too, but they also stand side by side ("warm, soft bed"),
which opposites cannot.
"""

from collections.abc import Mapping

from scipy.sparse import csr_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.tokens import adjective_tokens
from induction.core.corpus.index import CorpusIndex

REACH = 8
MIN_MEETINGS = 4
ABOVE_CHANCE = 2
APART_FOR_EACH_BESIDE = 8


def opposites_in(
    index: CorpusIndex, row_of: Mapping[str, int], progress: Progress = SILENT
) -> set[tuple[int, int]]:
    """The opposites among the adjectives of `row_of`, as pairs of rows in both orders."""
    shape = (len(row_of), len(row_of))
    beside, apart = csr_array(shape), csr_array(shape)
    for tokens in adjective_tokens(index, row_of, _("Looking for opposites"), progress):
        rows, sentences, listed = tokens.rows, tokens.sentences, tokens.listed(1)
        for lag in range(1, REACH + 1):
            first, second = rows[:-lag], rows[lag:]
            gap = tokens.places[lag:] - tokens.places[:-lag]
            met = (sentences[:-lag] == sentences[lag:]) & (gap <= REACH)
            met &= (first >= 0) & (second >= 0) & (first != second)
            adjacent = (gap == 1 + listed[:-lag])[met]
            cells = first[met], second[met]
            beside += csr_array((adjacent.astype(float), cells), shape=shape)
            apart += csr_array(((~adjacent).astype(float), cells), shape=shape)

    beside, apart = beside + beside.T, apart + apart.T
    frequent = (apart >= MIN_MEETINGS).multiply(apart > APART_FOR_EACH_BESIDE * beside)
    meetings, totals = apart.multiply(frequent).tocoo(), apart.sum(axis=0)
    by_chance = totals[meetings.row] * totals[meetings.col] / max(totals.sum(), 1)
    above_chance = meetings.data >= ABOVE_CHANCE * by_chance
    return set(
        zip(meetings.row[above_chance].tolist(), meetings.col[above_chance].tolist(), strict=True)
    )
