"""Set phrases in which a verb has little meaning of its own: részt vesz, "take part"."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from induction.core.classes.profiles import PosProfile
from induction.core.corpus.collocates import split_relation
from induction.core.corpus.languages import language_named

MIN_USAGES = 5


def without_light_uses(
    pairs: csr_array,
    words: Sequence[str],
    collocates: Sequence[str],
    language: str,
    profile: PosProfile,
) -> csr_array:
    """The counts of words by collocates, without the phrases that are light uses."""
    if profile.light_share is None:
        return pairs
    cells, light_verbs = pairs.tocoo(), language_named(language).grammar.light_verbs

    def are_light(lemmas: Sequence[str]) -> NDArray[np.bool_]:
        return np.array([split_relation(each)[1] in light_verbs for each in lemmas], dtype=bool)

    if profile.words_are_nouns:
        has_light_verb, of_noun = are_light(collocates)[cells.col], pairs.sum(axis=1)[cells.row]
    else:
        has_light_verb, of_noun = are_light(words)[cells.row], pairs.sum(axis=0)[cells.col]
    is_set = cells.data >= np.maximum(MIN_USAGES, profile.light_share * of_noun)
    cells.data = np.where(has_light_verb & is_set, 0, cells.data)
    cells.eliminate_zeros()
    return csr_array(cells)
