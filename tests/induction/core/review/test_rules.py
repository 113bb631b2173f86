"""The examples are those of Héja and Ligeti-Nagy (2022), under their numbers there."""

from collections import ChainMap, Counter

import numpy as np
from msgspec.structs import replace

from induction.core.review.collocates import collocates, unplaced_nouns
from induction.core.review.edits.notes import RecordCounterExample
from induction.core.review.edits.shaping import AddNouns
from induction.core.review.evidence import Evidence
from induction.core.review.noun_fit import NounFit, noun_fits
from induction.core.review.rules import assess, rules_against
from induction.core.review.table import count_table
from tests.fixtures.entries import SUNNY, edited, entry_of

VAGUE = frozenset({"dolog"})
ROYAL = entry_of(
    "királyi",
    "uralkodói császári: központ jog címer",
    "grófi hercegi: uradalom kastély korona birtok rang",
)


class Counted(dict):
    """Pair counts, by adjective and noun."""

    def phrase_counts(self, adjectives, nouns):
        return {
            (adjective, noun): count
            for adjective in adjectives
            for noun, count in self.nouns_of(adjective).items()
            if noun in nouns
        }

    def nouns_of(self, adjective):
        return self.get(adjective, {})


def against(entry, **evidence):
    given = Evidence(vague_nouns=VAGUE, **evidence)
    found = {(f.sense, f.rule) for f in assess(entry, entry.live, given).findings if f.against}
    assert rules_against(entry, given) == sorted({rule for _sense, rule in found})
    return found


def test_example_1_has_shared_nouns_and_a_single_specific_one_in_each_clique():
    shared = ["dolog", "kérdés", "lépés", "mód"]
    nouns = {"demagóg": ["szöveg"], "arcátlan": ["ember"]}
    nouns |= dict.fromkeys(["cinikus", "ostoba"], ("szöveg", "ember"))
    pairs = {"c": Counted({word: Counter([*shared, *own]) for word, own in nouns.items()})}
    entry = entry_of("cinikus", "ostoba demagóg: szöveg", "ostoba arcátlan: ember")
    assert against(entry, pairs=pairs) == {(1, "3.a"), (2, "3.a")}

    evidence = Evidence(vague_nouns=VAGUE, pairs=pairs, counted=["c"])
    lines = count_table(entry, entry.live, shared, evidence, whole=False).groups[-1].rows
    assert [(line.noun, line.is_vague) for line in lines] == [(n, n == "dolog") for n in shared]


def test_example_11_passes_every_rule():
    time, place = np.float32([1, 0.2]), np.float32([0.1, 1])
    vectors = dict.fromkeys(SUNNY.sense(1).nouns, time) | dict.fromkeys(SUNNY.sense(2).nouns, place)
    assert against(SUNNY, vectors=vectors) == set()
    first = assess(SUNNY, SUNNY.live, Evidence(vectors=vectors)).findings[0]
    assert first.evidence.startswith("2 of 2 nouns are nearest to their own sense")
    assert first in assess(SUNNY, SUNNY.live[:1], Evidence(vectors=vectors)).findings


def test_collocates_are_compared_within_their_relation():
    food, person, road = np.eye(3, dtype=np.float32)
    senses = (
        {"object:kenyér": food, "object:alma": food, "subject:nő": person, "subject:úr": person},
        {"object:irány": road, "object:út": road, "argument.ela:kamra": food},
        {"argument.all:nő": person, "argument.all:úr": person},
    )
    entry = entry_of("vesz", "a: x", "b: y", "c: z")
    live = [replace(sense, nouns=tuple(own)) for sense, own in zip(entry.live, senses, strict=True)]
    fits = noun_fits(live, Evidence(vectors=ChainMap(*senses), pos="VERB"))
    assert fits == [NounFit(1, 4, 1, 0, 2, {}), NounFit(2, 2, 1, 0, 1, {})]


def test_of_too_many_senses_the_largest_are_compared(monkeypatch):
    monkeypatch.setattr("induction.core.review.noun_fit.MAX_COMPARED_SENSES", 2)
    entry = entry_of("jó", "a: k l m", "b: n o", "c: p q r")
    vectors = dict(zip("klmnopqr", np.eye(8, dtype=np.float32), strict=True))
    assert [fit.sense for fit in noun_fits(entry.live, Evidence(vectors=vectors))] == [1, 3]


def test_example_7_has_a_single_noun_until_one_is_added():
    entry = entry_of(
        "nívós", "színvonalas: szolgáltatás étterem program dolog", "rangos: kiállítás"
    )
    assert against(entry) == {(2, "3.a")}
    assert against(edited(entry, AddNouns(2, ("díj",)))) == set()
    assert against(edited(entry, AddNouns(2, ("dolog",)))) == {(2, "3.b")}


def test_example_8_has_only_a_vague_noun():
    entry = entry_of("obszcén", "illetlen: dolog", "trágár vulgáris: kifejezés szöveg")
    assert against(entry) == {(1, "3.b")}


def test_example_9_is_an_accidental_gap():
    entry = entry_of(
        "parádés",
        "bravúros: mozdulat hajrá",
        "szenzációs: sorozat ötlet alakítás a akció",
        "pazar: szereposztás sarkazás",
    )
    assert against(entry) == set()
    assert against(entry, pairs={"web": Counted(bravúros={"szereposztás": 2})}) == {(3, "3.c")}
    entry = edited(entry, RecordCounterExample("bravúros", "szereposztás", "a web search"))
    assert against(entry) == {(1, "3.c"), (3, "3.c")}
    assert entry.suspended() == {frozenset({1, 3})}


def test_example_10_has_counter_examples_in_any_corpus():
    pairs = {
        "news": Counted(császári={"kastély": 4}),
        "novels": Counted(hercegi={"címer": 1, "rang": 3}),
    }
    cross_combinations = assess(
        ROYAL, ROYAL.live, Evidence(pairs=pairs, counted=["news"])
    ).cross_combinations
    assert [(c.near_synonym, c.noun, c.senses, c.rival, c.counts) for c in cross_combinations] == [
        ("császári", "kastély", (1,), 2, {"news": 4}),
        ("hercegi", "címer", (2,), 1, {"novels": 1}),
    ]


def test_another_spelling_of_a_senses_own_word_crosses_nothing():
    entry = entry_of("nagy", "hires: író festő", "híres: város arcz", "széles: arc utca")
    counts = {"író": 8, "város": 2, "arc": 1, "arcz": 1, "utca": 1}
    evidence = Evidence(pairs={"c": Counted(hires=counts, híres=counts)}, counted=["c"])
    found = assess(entry, entry.live, evidence).cross_combinations
    assert {(each.near_synonym, each.noun) for each in found} == {
        ("hires", "arc"),
        ("hires", "utca"),
        ("híres", "utca"),
    }
    [first, *_others] = count_table(entry, entry.live, [], evidence, whole=True).groups[0].rows
    assert [cell.word for cell in first.cells if cell.kind == "cross"] == ["széles"]


def test_real_vectors_fault_example_10_and_not_example_11(shared, tmp_path):
    from induction.core.vectors.importing import import_vectors

    store = import_vectors(shared / "data" / "hu-cbow300.bin", tmp_path / "vectors").store
    nouns = [noun for entry in (ROYAL, SUNNY) for sense in entry.senses for noun in sense.nouns]
    vectors = dict(zip(*store.lookup(nouns), strict=True))
    assert (2, "3.d") in against(ROYAL, vectors=vectors)
    assert against(SUNNY, vectors=vectors) == set()


def test_the_table_and_the_other_nouns():
    counts = {
        "napfényes": {"nap": 3, "idő": 9, "ég": 2, "szoba": 2, "elírás": 1},
        "napsütéses": {"nap": 5, "idő": 1, "sziget": 1},
        "napsütötte": {"idő": 1, "szoba": 1},
    }
    evidence = Evidence(pairs={"a": Counted(counts), "b": Counted(counts)}, counted=["a"])
    first, second, shared = count_table(
        SUNNY, SUNNY.live, ["idő", "szoba"], evidence, whole=False
    ).groups
    assert [(cell.count, cell.kind) for cell in first.rows[0].cells] == [
        *((3, "own"), (5, "own"), (0, "cross"))
    ]
    assert (second.sense.id, [line.noun for line in shared.rows]) == (2, ["idő"])

    frequencies = {"idő": 5000, "ég": 10, "szoba": 100, "elírás": 1}
    unplaced = unplaced_nouns(SUNNY, evidence.all_counts(SUNNY.adjective), 9)
    others = collocates(unplaced, 17, frequencies, SUNNY.live, evidence)
    assert [(c.noun, c.seen_with) for c in others] == [("ég", ()), ("szoba", (2,)), ("idő", (1, 2))]


def test_the_commonest_nouns_are_added_up_over_the_counted_corpora():
    pairs = {"a": Counted(jó={"bor": 5, "kedv": 4, "út": 1}), "b": Counted(jó={"út": 9, "ég": 2})}
    evidence = Evidence(pairs=pairs, counted=["a", "b"])
    assert evidence.all_counts("jó").most_common(2) == [("út", 10), ("bor", 5)]
