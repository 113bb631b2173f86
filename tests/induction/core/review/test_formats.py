import json
import tracemalloc
from pathlib import Path

import pytest
from msgspec.structs import replace

from huwic_base.errors import BadFile
from huwic_base.files.text import MAX_BYTES
from huwic_base.progress import Progress
from induction.core.classes.candidates import passes_rules
from induction.core.corpus.word_classes import WordClass
from induction.core.review.documents import VERSION, InventoryDocument
from induction.core.review.edits import decisions, notes, shaping
from induction.core.review.entries import Attribution, Entry
from induction.core.review.formats.registry import format_named, read_inventory
from tests.fixtures.entries import SUNNY, edited, entry_of

EVERYTHING = InventoryDocument(
    VERSION,
    "hu",
    (
        edited(
            SUNNY,
            shaping.AddNouns(1, ("1,5", '"idézet"', "=a1", "&amp;", "007")),
            shaping.DropNouns(2, ("oldal",)),
            shaping.DescribeSense(1, "=SUM(1;2) ő ű"),
            decisions.Accept(1),
            notes.RecordCounterExample("napsütéses", "sziget", "https://example.org/?a=1&b=2"),
            notes.MarkSentence("c", "2020-01-02", 3, "nap", False, "- Szép nap!"),
            notes.AddComment("két\r\nsor"),
            shaping.AddSense(gloss="üres"),
            decisions.Reject(3, "-"),
        ),
        edited(
            entry_of("fehér", "fekete: zaj", "szürke: ló"),
            shaping.MergeSenses(2, 1),
            decisions.SetAsideOrKeep(WordClass.COLOUR, True),
        ),
        entry_of("nagy", "kis: " + " ".join(f"hosszú-főnév-{number}" for number in range(2500))),
        Entry("új"),
    ),
    ("dolog", "izé"),
    pos="ADJ",
    corpora=("Nagy-korpusz", "007"),
    vectors="Vektorok",
)


@pytest.mark.parametrize("suffix", ["xlsx", "json"])
def test_nothing_is_lost_on_the_way_out_and_in(suffix):
    assert read_inventory(format_named(suffix).write(EVERYTHING), f"x.{suffix}") == EVERYTHING


def test_json_may_be_larger_than_a_table_and_is_not_copied():
    data = format_named("json").write(EVERYTHING).ljust(MAX_BYTES + 1)
    tracemalloc.start()
    try:
        assert read_inventory(data, "x.json") == EVERYTHING
        assert tracemalloc.get_traced_memory()[1] < len(data) / 10
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_json_is_read_however_it_was_saved(encoding):
    text = format_named("json").write(EVERYTHING).decode()
    assert read_inventory(text.encode(encoding), "x.json") == EVERYTHING


def test_csv_keeps_the_senses():
    again = read_inventory(format_named("csv").write(EVERYTHING), "x.csv")
    assert [e.senses for e in again.adjectives] == [e.senses for e in EVERYTHING.adjectives]


def test_the_authors_format_has_only_what_is_accepted():
    document = replace(EVERYTHING, adjectives=(edited(SUNNY, decisions.Accept(1)), Entry("új")))
    text = format_named("txt").write(document).decode()
    assert text == "napfényes : napfényes, napsütéses\nvasárnap, nap\n"


@pytest.mark.parametrize(
    ("name", "adjectives", "senses", "more"),
    [
        ("cl_final_egt200_egt07_diff_tsh1", 701, 1337, {"ambiguous": 446, "passing": 254}),
        ("cl_final_egt200_egt07_diff_tsh2", 700, 1336, {}),
        ("cl_final_egt200_egt07_diff_tsh5", 467, 708, {}),
        ("context_nouns_list_0.7_2_50", 53, 118, {"nouns": 473}),
    ],
)
def test_the_authors_files(shared, name, adjectives, senses, more):
    path = shared / "data" / "samples" / "huwic" / f"{name}.txt"
    entries = read_inventory(path.read_bytes(), path.name).adjectives
    kept = [
        [sense.nouns for sense in live]
        for e in entries
        if (live := edited(e, decisions.AcceptOpen()).accepted)
    ]
    assert (len(kept), sum(map(len, kept))) == (adjectives, senses)
    figures = {
        "ambiguous": sum(len(own) > 1 for own in kept),
        "passing": sum(passes_rules(own, {"dolog"}) for own in kept),
        "nouns": sum(len(nouns) for own in kept for nouns in own),
    }
    assert more.items() <= figures.items()


def test_marks_of_rejection_and_untidy_lines():
    text = "\ufeff# date: today\r\nKésői:korai\r\n,\r\nfagy ; #tél,\r\n\r\n\r\n"
    text += "#késői : kései, késői\r\n#utód, szerelem "
    first, second = read_inventory(text.encode(), "x.txt").adjectives[0].senses
    assert (first.words, first.nouns, first.dropped) == (
        ("késői", "korai"),
        ("fagy",),
        ("tél",),
    )
    assert (second.state, second.nouns) == ("rejected", ("utód", "szerelem"))


def test_a_table_typed_by_hand():
    text = "Melléknevek\n\nAdjective;Nouns;Members\nErős;kar, láb;izmos\nerős;paprika;csípős\n"
    (entry,) = read_inventory(text.encode("cp1250"), "x.txt").adjectives
    assert [(sense.id, sense.nouns) for sense in entry.senses] == [
        (1, ("kar", "láb")),
        (2, ("paprika",)),
    ]


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("x.txt", "a : b\nx\x1by\n", "line 1: Empty, or has a control character"),
        ("x.txt", "", "no adjective"),
        ("x.txt", "a : a, b\nx\ny, z\n", "line 3: expected “adjective : member"),
        ("x.txt", "a : a, b\na : a, c\nx\n", "line 1: this clique of “a” is not followed"),
        ("x.json", '{"version": 6, "other": 1}', "newer version"),
        ("x.json", '{"version": 1, "language": "", "adjectives": [{}]}', r"adjectives\[0\]"),
        ("x.json", '{"a": ' + "[" * 100_000, "about 1,000 deep"),
        ("x.csv", "word,nouns\na,b\n", "columns adjective, members, nouns"),
        ("x.csv", "adjective,members,nouns,state\na,b,c,maybe\n", "line 2: .*one of open, .*maybe"),
        ("x.csv", "adjective,members,nouns,sense\na,b,c,1\na,d,e,1\n", "line 3: an earlier row"),
        (
            "x.csv",
            "adjective,members,nouns,state\na,b,c,accepted\na,d,c,accepted\n",
            "line 3: “c” would",
        ),
        ("x.csv", "adjective,members,nouns,dropped\na,b,c,\na,d,e,e\n", "line 3: .*“e” twice"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_explained(file, text, words):
    with pytest.raises(BadFile, match=words):
        read_inventory(text.encode(), file)


@pytest.mark.parametrize(
    "saved",
    [
        '"ép : ép, jó"\r\n"fal, ész"\r\n',
        "adjective;sense;state;members;nouns\nÉp;1,00;Open.;ép, jó;fal, ész\n",
        '{"version": 1, "language": "", "adjectives": [{"adjective": "E\\u0301p", "senses": '
        '[{"id": 1, "members": ["Ép", "jó"], "nouns": ["Fal", "e\\u0301sz"]}]}]}',
    ],
)
def test_files_as_spreadsheets_and_scripts_save_them(saved):
    [entry] = read_inventory(saved.encode(), "x").adjectives
    [sense] = entry.senses
    assert (entry.adjective, sense.words, sense.nouns) == (
        "ép",
        ("ép", "jó"),
        ("fal", "ész"),
    )


def test_json_keeps_its_keys_where_the_code_has_other_names():
    entry = json.loads(format_named("json").write(EVERYTHING))["adjectives"][0]
    assert entry["senses"][0]["members"] == ["napfényes", "napsütéses"]
    assert entry["counter_examples"][0]["member"] == "napsütéses"
    for key in ("counter_examples", "marks", "comments"):
        assert entry[key][0]["signed"]["by"] == "anna"


def test_a_workbook_that_was_edited_in_libreoffice():
    # A model-written inventory was exported, and a script edited and saved it in LibreOffice Calc:
    # `fehér` deleted, `napfenyes` renamed, three states changed, and a row typed for `új`.
    class Log(Progress, list):
        log = list.append

    path, importer, log = Path(__file__).with_name("libreoffice.xlsx"), Attribution("béla"), Log()
    document = read_inventory(path.read_bytes(), path.name, importer, log)
    sunny, new = document.adjectives
    assert [(s.state, s.reason, s.decided.by) for s in sunny.senses] == [
        ("accepted", "", "béla"),
        ("rejected", "", "béla"),
        ("open", "", ""),
        ("accepted", "", "anna"),
    ]
    assert sunny.sense(1).words == ("napfényes", "napsütéses")
    assert (sunny.sense(1).nouns, sunny.sense(1).gloss) == (("nap", "1,5", "007"), "=derűs ő ű")
    assert [comment.text for comment in sunny.comments] == ["két\nsor"]
    assert [(mark.document, mark.good) for mark in sunny.marks] == [("2020-01-02", False)]
    assert {word: each.confidence for word, each in document.appraisals.items()} == {
        "napfényes": 0.8125
    }
    assert (new.adjective, new.sense(1).nouns) == ("új", ("ház", "autó"))
    assert [line.partition(": ")[2] for line in log] == ["fehér."]


def test_a_table_without_the_exported_state_still_forgets_a_rejection():
    text = "adjective,members,nouns,state,reason,by\nép,jó,fal,accepted,no,anna\n"
    (sense,) = read_inventory(text.encode(), "x.csv").adjectives[0].senses
    assert (sense.reason, sense.decided.by) == ("", "")
