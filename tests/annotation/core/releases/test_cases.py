import pytest

from annotation.core.releases.cases import case_of
from induction.core.corpus.spellings import Spellings


def tokens(nominative, accusative, verb):
    """Of "Arcz házat lát ház", which is made up."""
    return [
        ("Arcz", "NOUN", nominative, 0, 4),
        ("ház", "NOUN", accusative, 5, 10),
        ("lát", "VERB", verb, 11, 14),
        ("ház", "NOUN", nominative, 15, 18),
    ]


@pytest.mark.parametrize(
    "tags",
    [
        ("NOUN Case=Nom", "NOUN Case=Acc", "VERB VerbForm=Fin"),
        ("[/N][Nom]", "[/N][Acc]", "[/V][Prs.NDef.3Sg]"),
        ("FN.NOM", "FN.ACC", "IGE.e3"),
        ("Nn-sn", "Nn-sa", "Vmip3s---n"),
    ],
)
@pytest.mark.parametrize(
    ("pos", "start", "collocate", "case"),
    [
        ("NOUN", 5, "object_of:lát", "acc"),
        ("VERB", 11, "subject:arc", "nom"),
        ("VERB", 11, "object:ház", ""),
        ("VERB", 11, "", ""),
    ],
)
def test_the_case_of_a_noun_or_of_a_verb_s_collocate(tags, pos, start, collocate, case):
    assert case_of(pos, start, collocate, tokens(*tags), Spellings("hu")) == case


def test_a_sentence_without_tags_has_no_case():
    assert case_of("NOUN", 0, "", [], Spellings("hu")) == ""
