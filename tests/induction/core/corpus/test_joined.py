import random
from bisect import bisect_left

import pytest

from induction.core.corpus.building import build_index
from induction.core.corpus.joined import JoinedIndex
from induction.core.corpus.spellings import Spellings

PHRASES = [
    *("nyílt arc", "nyilt arcz", "nyílt arcz", "nyilt arc", "nyílt tenger", "nyílt tenger"),
    *("nyílt tenger", "rossz kor", "rosz kór", "rossz sziv", "rosz szív"),
]


@pytest.fixture
def folder(tmp_path, write_tagged):
    tagged = [phrase.replace(" ", "/ADJ ") + "/NOUN" for phrase in PHRASES]
    return build_index([write_tagged(tmp_path / "c.conllu", tagged)], tmp_path / "index").folder


def test_counts_are_those_of_all_spellings(folder):
    index = JoinedIndex(folder)
    assert index.pairs.among("nyilt", ["arcz", "szív"]) == {"arcz": 4}
    found = index.pairs.phrase_counts(["nyílt", "rossz", "új", "rossz"], ["szív", "arc", "ég"] * 2)
    assert found == {("nyílt", "arc"): 4, ("rossz", "szív"): 1}
    assert index.pairs.commonest("nyílt", 1) == {"arc": 4}
    assert index.pairs.nouns_of("nyílt", ["arcz"]) == {"arcz": 4, "tenger": 3}
    assert index.adjective_freq(["nyilt", "új"]) == {"nyilt": 7, "új": 0}
    assert index.noun_freq(["sziv", "kor"]) == {"sziv": 2, "kor": 1}


def test_usages_come_in_corpus_order_under_the_spelling_asked_for(folder):
    index = JoinedIndex(folder)
    found = index.concordance("nyílt", "arc")
    assert [usage.sentence.text for usage in found] == PHRASES[:4]
    assert {(usage.adjective, usage.noun) for usage in found} == {("nyílt", "arc")}
    assert index.usages([("nyílt", "arc")], per_pair=9) == {("nyílt", "arc"): found}
    assert (index.usage_count("nyilt"), index.usage_count("nyilt", "kor")) == (7, 0)


def test_rulings_join_and_part_spellings(folder):
    index = JoinedIndex(folder, Spellings("hu", {"rosz": "rossz", "nyilt": None}))
    assert index.pairs.nouns_of("rosz") == {"kor": 1, "kór": 1, "szív": 2}
    assert index.adjective_freq(["nyilt", "nyílt"]) == {"nyilt": 2, "nyílt": 5}


@pytest.mark.parametrize("language", ["hu", "en", "de"])  # The last has no profile.
@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_just_the_lemmas_with_the_same_key(language, seed):
    rng = random.Random(seed)
    words = ["".join(rng.choices("aiíoóőöűücz", k=rng.randint(1, 4))) for _ in range(900)]
    lemmas = sorted(set(words[:800]))
    rulings = {word: rng.choice([None, rng.choice(words)]) for word in rng.sample(words, 60)}
    spellings = Spellings(language, rulings)

    def following(text):
        return [*lemmas, ""][bisect_left(lemmas, text)]

    for word in words:
        expected = [each for each in lemmas if spellings.key(each) == spellings.key(word)]
        assert spellings.found(word, following) == expected
