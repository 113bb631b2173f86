"""What stands beside adjectives in running text, other than the nouns that they modify."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from induction.core.classes.tokens import AdjectiveTokens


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


def count_syntax(tokens: AdjectiveTokens, size: int) -> NDArray[np.int64]:
    """The fields of `SyntaxCounts` in one shard, with a row for each of so many adjectives."""
    known = tokens.rows >= 0
    shown = {
        "tokens": known,
        "coordinated": tokens.listed(-1) | tokens.listed(1),
        "after_noun": tokens.tagged(["NOUN", "ADP"], -1),
        "after_modifier": tokens.tagged(["ADJ", "NUM"], -1),
        "after_determiner": tokens.tagged(["DET"], -1),
    }
    rows = (tokens.rows[known & shown[field]] for field in SyntaxCounts._fields)
    return np.column_stack([np.bincount(own, minlength=size) for own in rows])
