"""Set phrases in which a verb has little meaning of its own: részt vesz, "take part"."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from induction.core.classes.profiles import PosProfile
from induction.core.corpus.collocates import VERB, Collocate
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
    if profile.words_are_nouns:
        # A collocate may be a noun that is spelt like a verb: "fog" is "hold" and "tooth".
        parsed = map(Collocate.parse, collocates)
        is_light = np.array([c.pos == VERB and c.lemma in light_verbs for c in parsed], dtype=bool)
        has_light_verb, of_noun = is_light[cells.col], pairs.sum(axis=1)[cells.row]
    else:
        is_light = np.array([word in light_verbs for word in words], dtype=bool)
        has_light_verb, of_noun = is_light[cells.row], pairs.sum(axis=0)[cells.col]
    is_set = cells.data >= np.maximum(MIN_USAGES, profile.light_share * of_noun)
    cells.data = np.where(has_light_verb & is_set, 0, cells.data)
    cells.eliminate_zeros()
    return csr_array(cells)
