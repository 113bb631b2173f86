import pytest

from huwic_base.errors import BadInput
from induction.core.corpus.parts_of_speech import checked_pos


@pytest.mark.parametrize("name", ["n", " N ", "NOUN", "fn.", "Főnév"])
def test_a_part_of_speech_has_several_names(name):
    assert checked_pos(name) == "NOUN"


@pytest.mark.parametrize("name", ["adverb", "x", "tree", ""])
def test_only_adjectives_nouns_and_verbs_pass_the_check(name):
    with pytest.raises(BadInput, match=f"“{name}” is no part of speech here"):
        checked_pos(name)
