import json

import pytest

from huwic_base.errors import BadFile, NotFound
from induction.core.corpus.index import CorpusIndex
from induction.core.corpus.usages import Address, Context
from tests.fixtures.texts import SENTENCES, TEXTS, written_as

ONE, TWO, THREE = (written_as("conllu", [sentence]) for sentence in SENTENCES)


@pytest.fixture
def index(indexed):
    paragraphs = f"# newdoc id = a\n# newpar\n{ONE}{TWO}# newpar\n{THREE}"
    return indexed(f"{paragraphs}# newdoc id = a\n{(ONE + TWO + THREE) * 3}", shard_bytes=900)


def test_counts(index):
    counts = index.counts()
    assert (counts.adjectives, counts.nouns) == (["erős", "hűvös"], ["kávé", "szél", "tea"])
    assert (counts.adjective_freq.tolist(), counts.noun_freq.tolist()) == ([12, 4], [8, 8, 4])
    assert counts.pairs.toarray().tolist() == [[8, 4, 0], [0, 0, 0]]
    assert index.noun_freq(["tea", "a", "zz"]) == {"tea": 4, "a": 0, "zz": 0}
    assert index.proper_noun_freq(["tea"]) == {"tea": 0}
    assert index.frequency_list("ADJ") == {"erős": 12, "gyenge": 4, "hűvös": 4}


def test_concordance_is_in_corpus_order(index):
    usages = index.concordance("erős", offset=1, limit=3)
    assert [(*usage.sentence.address, usage.noun) for usage in usages] == [
        ("a", 2, "szél"),
        ("a", 3, "kávé"),
        ("a (2)", 1, "kávé"),
    ]
    assert index.concordance("erős", "tea") == index.concordance("nincs") == []


def test_usages_are_spread(index):
    found = index.usages([("erős", "kávé"), ("erős", "szél"), ("erős", "tea")], per_pair=4)
    assert found["erős", "kávé"] == index.concordance("erős", "kávé")[1::2]
    assert found["erős", "szél"] == index.concordance("erős", "szél")
    assert found["erős", "tea"] == []


def test_contexts_keep_to_paragraph_and_document(index):
    one, two, three = TEXTS
    assert index.contexts([Address("a", 2), Address("a", 3), Address("a (2)", 2)]) == [
        Context(one, ""),
        Context("", ""),
        Context(f"{one}\n", f"\n{three}\n{one}"),  # without paragraphs, a sentence to a line
    ]
    assert [sentence.text for sentence in index.document("a", offset=1, limit=1)] == [two]


@pytest.mark.parametrize("address", [Address("a", 0), Address("a", 4), Address("b", 1)])
def test_a_wrong_address(index, address):
    with pytest.raises(NotFound):
        index.sentence(address)


def test_capitals_that_open_a_sentence_do_not_count(indexed):
    text = "–/–/WPUNCT Jó/jó/MN.NOM a/a/DET Jó/jó/MN.NOM jó/jó/MN.NOM\nRossz/rossz/MN.NOM"
    assert indexed(text).capitalised_share(["jó", "rossz", "x"]) == {"jó": 0.5, "rossz": 0, "x": 0}


def test_forms_for_training(index):
    sentences = list(index.sentences_of_forms())
    assert (len(sentences), sentences[1]) == (12, ["erős", "szél", "fújt", ",", "hűvös"])


def test_a_newer_index_is_refused(index):
    manifest = index.folder / "index.json"
    manifest.write_text(json.dumps({"version": 99}))
    with pytest.raises(BadFile, match="newer version"):
        CorpusIndex(index.folder)
