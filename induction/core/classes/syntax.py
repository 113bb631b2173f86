"""What stands beside adjectives in running text, other than the nouns that they modify."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.classes.tokens import adjective_tokens
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.spellings import WordPlaces

MIN_TOKENS = 4


class SyntaxCounts(NamedTuple):
    """The number of an adjective's tokens, in any form, and how many stand in each position."""

    tokens: int = 0
    coordinated: int = 0
    """With only a comma between it and another adjective."""
    after_noun: int = 0
    """After a noun or an adposition."""
    after_modifier: int = 0
    """After an adjective or a numeral."""
    after_determiner: int = 0


def count_syntax(
    index: CorpusIndex, adjectives: Sequence[str], progress: Progress = SILENT
) -> dict[str, SyntaxCounts]:
    """The counts, in any spelling, of each of the adjectives that has `MIN_TOKENS` tokens."""
    row_of = WordPlaces(adjectives, index.language.code)
    totals = np.zeros((len(adjectives), len(SyntaxCounts._fields)), dtype=np.int64)
    for tokens in adjective_tokens(index, row_of, _("Reading how adjectives are used"), progress):
        known = tokens.rows >= 0
        shown = {
            "tokens": known,
            "coordinated": tokens.listed(-1) | tokens.listed(1),
            "after_noun": tokens.tagged(["NOUN", "ADP"], -1),
            "after_modifier": tokens.tagged(["ADJ", "NUM"], -1),
            "after_determiner": tokens.tagged(["DET"], -1),
        }
        for total, syntax in zip(totals.T, SyntaxCounts._fields, strict=True):
            total[:] += np.bincount(tokens.rows[known & shown[syntax]], minlength=len(total))
    rows = np.flatnonzero(totals[:, 0] >= MIN_TOKENS)
    return {
        adjectives[row]: SyntaxCounts(*own)
        for row, own in zip(rows.tolist(), totals[rows].tolist(), strict=True)
    }
