import json

import pytest

from annotation.core.formats.dataset_file import DatasetFile
from annotation.core.formats.label_files import read_labels
from annotation.core.formats.reading import read_pairs
from annotation.core.formats.records import UsageRecord
from annotation.core.formats.wic import tokenised
from huwic_base.errors import BadFile

PAIR = {
    "word": "szép",
    "sentence1": "🙂 Ez egy szép ház.",
    "sentence2": "Szép tett.",
    "start1": 9,
    "end1": 13,
    "start2": 0,
    "end2": 4,
    "label": True,
}
LINE = json.dumps(PAIR, ensure_ascii=False)
WIC = "szép\tA\t2-0\tEz egy szép ház .\tSzép tett .\n"
USES = (
    "lemma\tidentifier\tcontext\tindexes_target_token\n"
    'szép\ta\t Egy "szép" ház.\t6:10\nszép\tb\tSzép tett.\t0:4\n'
)
XL_WIC = 'szép\tA\t6\t10\t0\t4\t Egy "szép" ház.\tSzép tett.'
AM2ICO = 'context1\tcontext2\tlabel\n" Ez  <word>szép</word> .\t<word>Szép</word> tett .\tT\n'
TWEETS = {
    "word": "szép",
    "tweet1": {"text": "🙂 szép nap", "token_idx": 1, "text_start": 2, "text_end": 6},
    "tweet2": {"text": "Szép volt", "date": "2020-03", "text_start": "0", "text_end": 4.0},
}
JUDGED = "identifier1;identifier2;judgment\n"


def targets(item):
    return [usage.text[usage.start : usage.end] for usage in item.usages]


@pytest.fixture
def read(tmp_path):
    def read_text(text, gold=None, encoding="utf-8"):
        (tmp_path / "pairs").write_bytes(text.encode(encoding))
        (tmp_path / "gold").write_text(gold or "")
        return list(read_pairs(tmp_path / "pairs", None if gold is None else tmp_path / "gold"))

    return read_text


@pytest.mark.parametrize(
    ("name", "gold", "items", "same", "first"),
    [
        ("wic_en_dev.data.txt", "wic_en_dev.gold.txt", 638, 319, ["board", "boards"]),
        ("superglue_wic_train32.jsonl", None, 32, 17, ["feel", "felt"]),
        ("superglue_wic_unlabeled_first100.jsonl", None, 100, 0, ["carry", "carries"]),
        (
            "mclwic_dev.en-en_first200.data",
            "mclwic_dev.en-en_first200.gold",
            200,
            106,
            ["superiors"] * 2,
        ),
        ("mclwic_trial.en-fr.data", "mclwic_trial.en-fr.gold", 8, 8, ["reported", "indiqué"]),
        ("mclwic_test.en-fr_first50.data", None, 50, 0, ["gently", "modérément"]),
    ],
)
def test_published_files(shared, name, gold, items, same, first):
    folder = shared / "data/samples/wic"
    pairs = list(read_pairs(folder / name, gold and folder / gold))
    assert (len(pairs), sum(pair.presupposed == "same" for pair in pairs)) == (items, same)
    assert targets(pairs[0]) == first


def test_published_wic_is_written_as_it_was(shared):
    for pair in read_pairs(shared / "data/samples/wic/wic_en_dev.data.txt"):
        for usage in pair.usages:
            occurrence = UsageRecord(usage.text, usage.start, usage.end, *[""] * 6, None)
            assert tokenised(occurrence) == (usage.text, usage.text[: usage.start].count(" "))


def test_published_durel_judgments_give_labels(shared):
    folder = shared / "data/samples/judgments/bit"
    pairs = list(read_pairs(folder / "uses.csv", folder / "judgments.csv"))
    assert {pair.presupposed for pair in pairs} == {"same", "different", ""}
    assert all(target.lower().startswith("bit") for pair in pairs for target in targets(pair))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "gold"),
    [
        (f"{LINE}\r\n\r\n", None),
        (f"[\n{LINE}\n]", None),
        (json.dumps(PAIR | {"idx": 3.0, "start1": 9.0}), "idx,label\n3,1.0\n"),
        (WIC.replace("\n", "\r\n"), "T\r\n\r\n"),
        (f"{LINE}\r\r", '"Same."\r'),
        ('szép\tA\t3-0\t"Ez , egy szép ház ."\tSzép tett .\t\n', "1,00"),
        (f"{XL_WIC}\t1\r\n", None),
        (XL_WIC, "1\n"),
        (AM2ICO, None),
        (json.dumps(TWEETS | {"id": "07-szép"}), "07-szép\t1\n"),
        (json.dumps(PAIR | {"word": None, "lemma1": "szép", "lemma2": "fine"}), None),
        (json.dumps(PAIR | {"pos": 2, "noun1": None, "lemma": None, "tag": 0.5}), None),
        (json.dumps(PAIR | {"start1": 8, "end1": 14}), None),
        ("word,note,sentence1,sentence2,label,note\nszép,a,Ez szép.,Szép.,T,b\n", None),
        (USES, f"{JUDGED}a;b;4,00\nb;a;3E+00\n"),
        (
            "My pairs\n\nWord;Sentence 1;Sentence 2;Label\nszép;Ez egy szép ház.;Szép tett.;SAME\n",
            None,
        ),
        (
            "lemma,sentence1,sentence2,id\nszép,Szép és [[szép]].,**Szép** tett.,k\n",
            "id,label\nk,1",
        ),
    ],
)
def test_files_as_people_save_them(read, text, gold, encoding):
    (pair,) = read(text, gold, encoding)
    assert (pair.lemma, pair.presupposed, targets(pair)) == ("szép", "same", ["szép", "Szép"])


@pytest.mark.parametrize(
    ("text", "gold", "message"),
    [
        (f"{LINE}\n{LINE[:40]}", None, "pairs, line 2: this is not whole JSON"),
        (
            json.dumps(PAIR | {"start1": 10, "end1": 14}),
            None,
            "line 1: the offsets 10–14 give “zép ”",
        ),
        (
            json.dumps([PAIR, PAIR | {"end2": 99}]),
            None,
            "pairs, item 2: the offsets 0–99 do not lie",
        ),
        (json.dumps(PAIR | {"end2": None}), None, "end2 is “”, but should be a whole number"),
        (json.dumps(PAIR | {"label": "maybe"}), None, "“maybe” is not a label"),
        (json.dumps(PAIR | {"word": "a\0"}), None, "NUL character"),
        ('[{"id": "0", "premise": "Not WiC."}]', None, "item 1: .* field `sentence1`"),
        ('{"a": ' + "[" * 100_000, None, "line 1: .* about 1,000 deep"),
        (WIC + WIC.replace("2-0", "9-0"), None, "line 2: there is no token 9 in a sentence of 5"),
        (WIC * 2, "T\n", "gold: it has 1 labels, but there are more pairs"),
        (WIC, "T\nF\n", "gold: it has 2 labels, but there are 1 pairs"),
        (
            json.dumps(PAIR | {"id": "a"}),
            '[{"id": "b", "tag": "T"}]',
            "gold: it has no label for a",
        ),
        (
            "word,sentence1,sentence2\nszép,Szép és szép.,Szép.",
            None,
            "line 2: sentence1 has 2 words",
        ),
        (USES, f"{JUDGED}a;b;5\n", "gold, line 2: “5” is not a judgment"),
        (USES + "szép\tb\tSzép nap.\t0:4", f"{JUDGED}a;b;4\n", "several different uses"),
        (USES.replace("szép\ta", "\ta"), f"{JUDGED}\n\na;b;4\n", "pairs, line 2: the word is"),
        (USES, "identifier1,identifier2,label\n\na,b,odd\n", "gold, line 3: “odd” is not"),
        (json.dumps(PAIR | {"end1": 12}), None, "give “szé”, which is not a whole word"),
        (json.dumps(PAIR | {"start1": 11, "end1": 15}), None, "give “ép h”, which is not"),
        (json.dumps(PAIR | {"sentence2": "Sze\u0301pen.", "end2": 3}), None, "give “Sze”, which"),
        (f"{XL_WIC}\n{XL_WIC[:-11]}", None, "line 2: expected a word, N or V, four offsets"),
        (AM2ICO.replace("<word>Szép", "Szép"), None, "line 2: context2 should have one target"),
        (json.dumps(TWEETS | {"id": "a"}), "a\t1\nb\t0\n", "gold: no pair has the id “b”"),
        ("word,sentence1,sentence2,label,label\nép,Ép.,Ép.,T,F\n", None, "line 1: two columns"),
        ("just some text", None, "no pairs were found"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_files_name_place_and_cause(read, text, gold, message):
    with pytest.raises(BadFile, match=message):
        read(text, gold)


def test_durel_names_belong_to_their_lemma(read):
    uses = USES + "ép\ta\tÉp ész.\t0:2\nép\tb\tAz ép fal.\t3:5\n"
    pairs = read(uses, "identifier1,identifier2,judgment,lemma\na,b,4,szép\na,b,1,ép\n")
    assert [(targets(pair), pair.presupposed) for pair in pairs] == [
        (["szép", "Szép"], "same"),
        (["Ép", "ép"], "different"),
    ]


@pytest.mark.parametrize(
    "text", ["idx,label,prediction\n1E+01,T,F\n", '{"idx": 10, "label": 1, "prediction": 0}']
)
def test_a_gold_file_gives_its_label_and_not_a_prediction_beside_it(tmp_path, text):
    (file := tmp_path / "gold").write_text(text)
    assert read_labels(DatasetFile(file)) == [("10", "same")]


def test_durel_takes_each_annotators_median_first(read):
    rows = "a,b,Ida,4\nb,a,ida,4\na,b,Ida,3\na,b,Jenő,2\na,b,Kata,1\na,b,Kata,0\n"
    (pair,) = read(USES, f"identifier1,identifier2,annotator,judgment\n{rows}")
    assert pair.presupposed == "different"


def test_a_taggers_list_of_guesses_is_no_part_of_speech(read):
    uses = "lemma,pos,identifier,context,indexes_target_token\n"
    uses += "saw,vvd_nn1@_vv0%,a,A saw cuts.,2:5\nsaw,nn1,b,My saw broke.,3:6\n"
    assert [pair.pos for pair in read(uses, f"{JUDGED}a;b;4\n")] == [""]


@pytest.mark.parametrize(
    ("sentence", "ranges", "target"),
    [("Der Hausschlüssel fehlt.", "8-17", "schlüssel"), ("Two keys.", "4-7", "key")],
)
def test_a_target_may_lie_inside_a_word(read, sentence, ranges, target):
    pair = {"lemma": "key", "sentence1": "A key.", "ranges1": "2-5"}
    (item,) = read(json.dumps([pair | {"sentence2": sentence, "ranges2": ranges}]))
    assert targets(item) == ["key", target]


def test_tempowics_dummy_pairs_get_no_label(read):
    lines = "\n".join(json.dumps(TWEETS | {"id": name}) for name in "abc")
    assert [pair.presupposed for pair in read(lines, "c\t0\na\t1\n")] == ["same", "", "different"]


def test_wic_itas_id_has_the_lemma(read):
    pair = {"id": "bello_fine.adj.3", "lemma1": "Belle", "lemma2": "fine", "label": 0}
    pair |= {"sentence1": "Belle case .", "start1": 0, "end1": 5}
    (item,) = read(json.dumps(pair | {"sentence2": "A fine .", "start2": 2, "end2": 6}))
    assert (item.lemma, item.pos, item.presupposed) == ("bello", "ADJ", "different")
