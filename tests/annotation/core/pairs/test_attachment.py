import pytest

from annotation.core.pairs.attachment import AttachmentCheck

POSSESSED = "Person[psor]=3"
ELSEWHERE = [
    "idegen/NOUN idegen/NOUN kocsis/NOUN kocsis/NOUN selyemruha/NOUN",
    "úgy " * 9,
    "kénytelen/ADJ " * 20,
    "A nehéz/ADJ ruha/NOUN",
    *["Az/DET idegen/ADJ nyelv/NOUN"] * 4,
]


@pytest.fixture
def doubts(tagged_index):
    def about(adjective, sentence):
        index = tagged_index(text=[sentence, *ELSEWHERE])
        return AttachmentCheck(index).doubtful_words(index.concordance(adjective)[0])

    return about


@pytest.mark.parametrize(
    ("adjective", "sentence", "words"),
    [
        ("nehéz", "A nehéz/ADJ bronz/NOUN tálon/NOUN/tál áll/VERB", ["bronz", "tálon"]),
        ("nehéz", f"A nehéz/ADJ selyem/NOUN ruhája/NOUN/ruha/{POSSESSED}", ["selyem", "ruhája"]),
        ("idegen", f"Látja/VERB az/DET idegen/ADJ lelkét/NOUN/lélek/{POSSESSED}", ["idegen"]),
        ("alvó", f"Nézi/VERB az/DET alvó/ADJ arcát/NOUN/arc/{POSSESSED}", ["alvó"]),
        ("kocsis", "A/DET kocsis/ADJ ásót/NOUN/ásó/Case=Acc hoz/VERB", ["kocsis"]),
        ("megjelent", "Jött/VERB , megjelent/ADJ percre/NOUN/perc", ["megjelent"]),
        ("szabad", "Nem szabad/ADJ vizet/NOUN/víz inni/VERB/iszik/VerbForm=Inf", ["szabad"]),
        ("kénytelen", "Volt/VERB kénytelen/ADJ házat/NOUN/ház venni", ["kénytelen"]),
        ("ép", "Ez ép/ADJ ugy/NOUN fáj/VERB", ["ugy"]),
    ],
)
def test_another_reading_is_found(doubts, adjective, sentence, words):
    assert doubts(adjective, sentence) == words


@pytest.mark.parametrize(
    ("adjective", "sentence"),
    [
        ("nehéz", f"A nehéz/ADJ láda/NOUN fedele/NOUN/fedél/{POSSESSED} nyílik/VERB"),
        ("nehéz", "A nehéz/ADJ ládát/NOUN/láda kocsin/NOUN/kocsi viszik/VERB"),
        ("idegen", f"Az/DET idegen/ADJ nyelvét/NOUN/nyelv/{POSSESSED} érti/VERB"),
        ("idegen", "Egy/DET idegen/ADJ városban/NOUN/város él/VERB"),
        ("szép", f"Nézi/VERB a/DET szép/ADJ arcát/NOUN/arc/{POSSESSED}"),
        ("megjelent", "Olvassa/VERB a tavaly megjelent/ADJ könyvet/NOUN/könyv"),
    ],
)
def test_a_plain_phrase_is_not_doubted(doubts, adjective, sentence):
    assert doubts(adjective, sentence) == []
