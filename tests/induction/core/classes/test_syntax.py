import pytest

from induction.core.classes.set_aside import is_adjective_set_aside
from induction.core.classes.surroundings import Surroundings
from induction.core.classes.syntax import SyntaxCounts
from induction.core.corpus.building import build_index
from induction.core.corpus.languages import LANGUAGES
from induction.core.corpus.word_classes import name_shares

HUNGARIAN = LANGUAGES["hu"]


@pytest.mark.parametrize("shard_bytes", [300, 1_000_000])
def test_positions_are_counted_within_sentences(tmp_path, write_tagged, shard_bytes):
    sentences = [
        "éles/ADJ ,/PUNCT hegyes/ADJ kés/NOUN",
        "éles/ADJ kard/NOUN ,/PUNCT",
        "hosszú/ADJ ,/PUNCT éles/ADJ ,/PUNCT hegyes/ADJ tőr/NOUN",
        "a/DET kés/NOUN élesebb/ADJ/éles/Degree=Cmp",
        "két/NUM éles/ADJ ,/PUNCT de/CCONJ",
        "az/DET éles/ADJ ,/PUNCT",
        "ritka/ADJ",
    ]
    corpus = write_tagged(tmp_path / "corpus.conllu", sentences * 2)
    index = build_index([corpus], tmp_path / "index", shard_bytes=shard_bytes)
    syntax_counts = Surroundings.of(index, ["hegyes", "ritka", "éles"]).syntax
    assert syntax_counts == {
        "éles": SyntaxCounts(12, coordinated=4, after_noun=2, after_modifier=2, after_determiner=2),
        "hegyes": SyntaxCounts(4, coordinated=4),
    }


def test_names_are_known_by_capitals_or_by_their_stem(tmp_path, write_tagged):
    sentence = "erdei/ADJ út/NOUN és/CCONJ Kovács/ADJ és/CCONJ soproni/ADJ Sopron/PROPN"
    corpus = write_tagged(tmp_path / "corpus.conllu", [sentence] * 20)
    shares = name_shares(build_index([corpus], tmp_path / "index"), ["erdei", "kovács", "soproni"])
    aside = {
        word
        for word in shares
        if is_adjective_set_aside(word, HUNGARIAN, SyntaxCounts(), shares[word])
    }
    assert aside == {"soproni", "kovács"}


@pytest.mark.parametrize(
    ("adjective", "syntax", "aside"),
    [
        ("éles", SyntaxCounts(100, after_noun=20, after_modifier=10, after_determiner=40), False),
        ("fehér", SyntaxCounts(), False),
        ("angol-kóros", SyntaxCounts(), False),
        ("1848-as", SyntaxCounts(), True),
        ("méteres", SyntaxCounts(), True),
        ("hétfői", SyntaxCounts(), True),
        ("olyan", SyntaxCounts(), True),
        ("egyik", SyntaxCounts(), True),
        ("mindenféle", SyntaxCounts(), True),
        ("mély", SyntaxCounts(), False),
        ("francia", SyntaxCounts(), True),
        ("közötti", SyntaxCounts(100, after_noun=80), True),
        ("szemű", SyntaxCounts(100, after_modifier=95), True),
        ("többi", SyntaxCounts(100, after_determiner=90), True),
        ("ritka", SyntaxCounts(6, after_noun=3), False),
    ],
)
def test_what_is_set_aside(adjective, syntax, aside):
    assert is_adjective_set_aside(adjective, HUNGARIAN, syntax, 0) is aside


def test_following_a_noun_is_no_sign_where_adjectives_follow_theirs():
    assert not is_adjective_set_aside("aigu", LANGUAGES["fr"], SyntaxCounts(100, after_noun=80), 0)


@pytest.mark.parametrize("shard_bytes", [300, 1_000_000])
def test_opposites_share_sentences_but_do_not_stand_together(tmp_path, write_tagged, shard_bytes):
    sentences = [
        "hideg/ADJ víz/NOUN és/CCONJ meleg/ADJ tea/NOUN",
        "puha/ADJ ágy/NOUN és/CCONJ lágy/ADJ párna/NOUN",
        "lágy/ADJ ,/PUNCT puha/ADJ kenyér/NOUN",
        "kemény/ADJ kő/NOUN",
    ]
    corpus = write_tagged(tmp_path / "corpus.conllu", sentences * 4)
    index = build_index([corpus], tmp_path / "index", shard_bytes=shard_bytes)
    meetings = Surroundings.of(index, ["hideg", "meleg", "puha", "lágy", "kemény"]).meetings
    assert set(meetings.opposites().todok().keys()) == {(0, 1), (1, 0)}
    assert meetings.beside[2, 3] == meetings.beside[3, 2] == 4


def test_counts_hold_with_hundreds_of_tags_and_any_spelling_of_a_lemma(tmp_path, write_tagged):
    filler = [f"szó/ADV/szó/Kind=K{number}" for number in range(300)]
    sentences = ["két/NUM ERŐS/ADJ/ERO\u030bS/_ ,/PUNCT nagy/ADJ", "erős/ADJ ,,/PUNCT nagy/ADJ"]
    corpus = write_tagged(tmp_path / "corpus.conllu", filler + sentences * 2)
    syntax_counts = Surroundings.of(build_index([corpus], tmp_path / "index"), ["erős"]).syntax
    assert syntax_counts == {"erős": SyntaxCounts(4, coordinated=2, after_modifier=2)}
