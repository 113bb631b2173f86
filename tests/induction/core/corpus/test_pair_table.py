from induction.core.corpus.building import build_index
from induction.core.corpus.pair_table import PairTable


def test_pairs_are_counted_in_place(tmp_path, write_tagged):
    phrases = ["éles/ADJ kés/NOUN"] * 2 + [
        "éles/ADJ ész/NOUN",
        "éles/ADJ hang/NOUN",
        "jó/ADJ bor/NOUN",
    ]
    corpus = write_tagged(tmp_path / "corpus.conllu", [*phrases, "üres/ADJ"])
    index = build_index([corpus], tmp_path / "index")
    table, asked = PairTable(index.folder), ["kés", "bor", "új"]
    assert [index.joined().pairs.among(word, asked) for word in ("éles", "jó", "új")] == [
        {"kés": 2},
        {"bor": 1},
        {},
    ]
    assert [table.nouns_of(word) for word in ("jó", "új")] == [{"bor": 1}, {}]
    assert list(table.commonest("éles", 2).items()) == [("kés", 2), ("hang", 1)]
    assert table.commonest("üres", 2) == table.commonest("új", 2) == {}


def test_a_corpus_may_have_no_pairs(tmp_path, write_tagged):
    corpus = write_tagged(tmp_path / "corpus.conllu", ["üres/ADJ"])
    table = build_index([corpus], tmp_path / "index").joined().pairs
    assert (table.among("üres", ["zseb"]), table.commonest("üres", 2)) == ({}, {})
