import numpy as np
import pytest
from scipy.sparse import csr_array

from induction.core.classes.light_uses import without_light_uses
from induction.core.classes.profiles import PROFILES


@pytest.mark.parametrize(
    ("pos", "words", "collocates", "kept"),
    [
        ("VERB", ["vesz", "olvas"], ["object:rész", "object:könyv"], [[0, 5], [2, 90]]),
        ("NOUN", ["rész", "könyv"], ["object_of:vesz", "object_of:olvas"], [[0, 5], [2, 90]]),
        ("ADJ", ["vesz", "olvas"], ["rész", "könyv"], [[40, 5], [2, 90]]),
    ],
)
def test_only_a_set_phrase_with_a_light_verb_goes(pos, words, collocates, kept):
    pairs = csr_array(np.array([[40, 5], [2, 90]]))
    found = without_light_uses(pairs, words, collocates, "hu", PROFILES[pos])
    assert found.toarray().tolist() == kept


def test_a_noun_that_is_spelt_like_a_light_verb_stays():
    collocates = ["possessor_of:fog", "possessor:ér", "argument_of.ill:fog"]
    pairs = csr_array(np.array([[40, 40, 40]]))
    found = without_light_uses(pairs, ["farkas"], collocates, "hu", PROFILES["NOUN"])
    assert found.toarray().tolist() == [[40, 40, 0]]
