import pytest

from induction.core.corpus.word_classes import WordClass, word_class_of
from induction.core.review.word_classes import likely_class
from tests.fixtures.entries import entry_of


@pytest.mark.parametrize(
    ("word_class", "words"),
    [
        (WordClass.NUMERAL, "harmadik huszonötödik 1848-as háromszoros százezres xix."),
        (WordClass.MEASURE, "kétéves 5%-os négyzetméteres tonnányi háromnapos"),
        (WordClass.DATE, "hétfői májusi tavalyi"),
        (WordClass.COLOUR, "fehér sötétkék rózsaszínű"),
        (WordClass.INTENSIFIER, "borzalmas"),
        (WordClass.MAGNITUDE, "óriási"),
        (None, "napos parányi valószínű sokszínű keresztényi hatásos egyes"),
    ],
)
def test_classes_are_known_by_form(word_class, words):
    assert {word_class_of(word, "hu") for word in words.split()} == {word_class}


def test_a_name_is_known_by_its_stem_or_its_company():
    entry = entry_of("egri", "soproni veszprémi: borvidék", "esztergomi: érsek")
    assert likely_class(entry, "hu", {"soproni": 1.0}) is None
    assert "90%" in likely_class(entry, "hu", {"egri": 0.9}).evidence
    by_company = likely_class(entry, "hu", {"soproni": 1.0, "veszprémi": 0.8})
    assert (by_company.word_class, by_company.evidence[:6]) == (WordClass.NAME, "2 of i")
