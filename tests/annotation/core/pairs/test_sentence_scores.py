import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.core.pairs.criteria import DEFAULT_WEIGHTS
from annotation.core.pairs.duplicates import NEAR, UsedSentences, Wording, wordings_among
from annotation.core.pairs.recipe import MIN_SCORE
from annotation.core.pairs.sentence_scores import SentenceScorer, score_of
from annotation.core.pairs.usage_pool import GOOD_SCORE
from induction.core.corpus.relations.building import build_relations

PHRASE = "éles/ADJ kés/NOUN"
GOOD = f"Az {PHRASE} mindig könnyen vágja/VERB a kenyeret/NOUN ."
FAULTY = {
    "fragment": f"az {PHRASE} mindig könnyen vágja/VERB a kenyeret/NOUN ,",
    "verbless": f"Az {PHRASE} , amely könnyen vágja/VERB a kenyeret/NOUN .",
    "short": f"Az {PHRASE} vág/VERB .",
    "long": f"Az {PHRASE} {'nagyon ' * 25} vág/VERB .",
    "spelling": f"Az {PHRASE} mindig könnyen vágja/VERB a szivet/NOUN/sziv .",
    "debris": f"Az {PHRASE} <br> mindig könnyen vágja/VERB a kenyeret/NOUN .",
    "dialogue": f"– Az {PHRASE} mindig könnyen vágja/VERB a kenyeret/NOUN .",
    "repeated": f"Az {PHRASE} mindig élesebb/X/éles volt/VERB a többinél/NOUN .",
    "name": "Az Éles/ADJ kés/NOUN mindig könnyen vágja/VERB a kenyeret/NOUN .",
    "attachment": "Az éles/ADJ acél/NOUN kés/NOUN könnyen vágja/VERB a kenyeret/NOUN .",
    "opening": f"Ezért az {PHRASE} mindig könnyen vágja/VERB a kenyeret/NOUN .",
    "reference": f"Az {PHRASE} azonban könnyen vágja/VERB a kenyeret/NOUN .",
    "particulars": f"Az {PHRASE} Pécsett/PROPN könnyen vágja/VERB a kenyeret/NOUN .",
}


@pytest.fixture
def faults_of(tagged_index):
    def scorer(*sentences, **weights):
        index = tagged_index(text=[*sentences, "szív/NOUN szív/NOUN"])
        faults = SentenceScorer(index, DEFAULT_WEIGHTS | weights).faults
        return [faults(usage) for usage in index.concordance("éles")]

    return scorer


def test_each_flaw_is_the_gravest_fault_of_its_sentence(faults_of):
    good, *faulty = faults_of(GOOD, *FAULTY.values())
    assert score_of(good) == 1
    assert [faults[0].criterion for faults in faulty] == list(FAULTY)


def test_faults_name_their_words_and_weights_set_their_factors(faults_of):
    sentence = f"Az {PHRASE} itt igy vágja/VERB a czipót/NOUN ."
    (faults,) = faults_of(sentence, spelling=0.5, reference=0)
    assert [(f.criterion, f.factor, f.words) for f in faults] == [
        ("spelling", 0.354, "igy, czipót")
    ]


@pytest.mark.parametrize(
    ("word", "is_old"),
    [
        ("uton/NOUN/út", True),
        ("úton/NOUN/út", False),
        ("utat/NOUN/út", False),
        ("szivét/NOUN/szív", True),
        ("szívét/NOUN/sziv", False),
        ("bizonyúlt/VERB/bizonyul", True),
        ("kinyilt/ADJ", True),
        ("hajtá/VERB/hajt", True),
        ("hajtaná/VERB/hajt", False),
        ("tegyék/VERB/tesz", False),
    ],
)
def test_old_forms_are_told_from_modern_ones(faults_of, word, is_old):
    (faults,) = faults_of(GOOD.replace("könnyen", word))
    assert [fault.criterion for fault in faults] == ["spelling"] * is_old


def test_an_old_sentence_is_used_but_a_modern_one_is_looked_for(faults_of):
    (faults,) = faults_of(FAULTY["spelling"])
    assert MIN_SCORE < score_of(faults) < GOOD_SCORE


def test_a_first_word_is_part_of_a_name_if_it_has_a_capital_elsewhere(faults_of):
    sentence = "Éles/ADJ tábornok/NOUN mindig könnyen vágja/VERB a kenyeret/NOUN ."
    assert faults_of(sentence, GOOD)[0] == ()
    assert score_of(faults_of(sentence, FAULTY["name"])[0]) < MIN_SCORE


def test_a_function_word_is_no_misspelling_of_a_mistagged_old_form(faults_of):
    sentence = f"Az {PHRASE} a gond/NOUN nélkül/ADP vágja/VERB a kenyeret/NOUN ."
    assert faults_of(sentence, "nélkűl/ADV") == [()]


def test_the_upper_bound_for_a_long_sentence_is_no_less_than_its_score(tagged_index):
    index = tagged_index(text=[FAULTY["long"]])
    [usage], scorer = index.concordance("éles"), SentenceScorer(index, DEFAULT_WEIGHTS)
    assert (
        score_of(scorer.faults(usage)) <= scorer.score_upper_bound(len(usage.sentence.tokens)) < 1
    )
    assert scorer.score_upper_bound(60) < MIN_SCORE
    assert SentenceScorer(index, DEFAULT_WEIGHTS | {"long": 0}).score_upper_bound(60) == 1


def test_scoring_stops_only_below_the_minimum(tagged_index):
    index = tagged_index(text=[GOOD, *FAULTY.values()])
    scorer = SentenceScorer(index, DEFAULT_WEIGHTS)
    for usage in index.concordance("éles"):
        faults = scorer.faults(usage)
        assert scorer.faults(usage, min_score=score_of(faults)) == faults
        assert len(scorer.faults(usage, min_score=1)) == min(1, len(faults))


word_sets = st.frozensets(
    st.sampled_from(["a", "b", "cc", "dd", "eee", "ff", "g", "hh", "ii", "jjjj", "k"]), min_size=1
)


@given(word_sets, word_sets)
def test_near_duplicates_are_found_exactly(words, changes):
    for other in (words | {min(changes)}, words ^ changes or words, words | changes):
        is_near = len(words & other) >= NEAR * len(words | other)
        assert (Wording(" ".join(other)) in UsedSentences([" ".join(words)])) == is_near

        texts = [" ".join(each) for each in (words, other, changes)]
        wording_of, used = wordings_among(texts), UsedSentences()
        used.add(wording_of[texts[0]])
        assert (wording_of[texts[1]] in used) == is_near


def test_a_long_word_that_every_sentence_has_is_no_key():
    wordings = wordings_among(f"Természetesen a{n} b{n} c{n}." for n in range(9))
    assert len({key for wording in wordings.values() for key in wording.keys}) == 9


BREAD = "kenyeret/NOUN/kenyér/Case=Acc"
TO_EAT = "enni/VERB/eszik/VerbForm=Inf"
FINITE = "VerbForm=Fin|Person=1"


@pytest.mark.parametrize(
    ("pos", "word", "text", "criteria"),
    [
        ("VERB", "vág", f"Ma nagyon szívesen {BREAD} vágok/VERB/vág/{FINITE} otthon .", []),
        (
            "VERB",
            "vág",
            f"Ma {BREAD} már csak nagyon lassan vágok/VERB/vág/{FINITE} .",
            ["distance"],
        ),
        (
            "VERB",
            "felvág",
            f"Ma {BREAD} felvágok/VERB/felvág/{FINITE} , holnap vágom/VERB/vág/{FINITE} fel .",
            ["repeated"],
        ),
        (
            "VERB",
            "szeret",
            f"Én nagyon szeretek/VERB/szeret/{FINITE} {BREAD} és/CCONJ {TO_EAT} .",
            ["auxiliary"],
        ),
        # An adjective's doubts about the noun that follows are not a noun's.
        (
            "NOUN",
            "kenyér",
            f"Ma friss/ADJ kenyér/NOUN illat/NOUN száll/VERB/száll/{FINITE} el .",
            [],
        ),
        (
            "NOUN",
            "kenyér",
            f"Ma friss/ADJ {BREAD} vágok/VERB/vág/{FINITE} , nem {BREAD} .",
            ["repeated"],
        ),
    ],
)
def test_the_faults_of_nouns_and_verbs(tagged_index, pos, word, text, criteria):
    index = tagged_index(text=[text, PHRASE])
    view = build_relations(index, pos, index.folder.with_name(pos))
    faults = SentenceScorer(view, DEFAULT_WEIGHTS).faults(view.concordance(word)[0])
    assert [fault.criterion for fault in faults] == criteria
