import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from huwic_base.errors import BadInput, HuwicError, NotFound, Refused
from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.word_classes import WordClass
from induction.core.review.changes import Change
from induction.core.review.edits import decisions as d
from induction.core.review.edits import notes as n
from induction.core.review.edits import shaping as s
from induction.core.review.edits.parsing import parse_edit
from induction.core.review.entries import EntryState, SenseState
from induction.core.review.merging import with_candidates
from tests.fixtures.entries import SUNNY, edited, entry_of


@pytest.mark.parametrize(
    ("edits", "state"),
    [
        ([], EntryState.OPEN),
        ([d.Accept(1)], EntryState.STARTED),
        ([d.Accept(1), d.Accept(2)], EntryState.POLYSEMOUS),
        ([d.Accept(1), d.RejectOpen("topic")], EntryState.NOT_POLYSEMOUS),
        ([d.Accept(1), d.Reopen(1)], EntryState.OPEN),
        ([d.FollowRules(), d.SetAsideOrKeep(WordClass.DATE, True)], EntryState.SET_ASIDE),
        (
            [d.SetAsideOrKeep(WordClass.DATE, True), d.SetAsideOrKeep(WordClass.DATE, False)],
            EntryState.OPEN,
        ),
    ],
)
def test_the_state_follows_from_the_decisions(edits, state):
    assert edited(SUNNY, *edits).state == state


def test_one_clique_splits_into_several_senses():
    entry = entry_of("könnyű", "nehéz: tank lovasság súly csomag győzelem meccs")
    entry = edited(
        entry, s.SplitSense(1, ("súly", "csomag")), s.SplitSense(1, ("győzelem", "meccs"))
    )
    assert [sense.nouns[0] for sense in entry.senses] == ["tank", "súly", "győzelem"]
    assert {sense.words for sense in entry.senses} == {("könnyű", "nehéz")}


def test_merging_retires_a_sense_and_keeps_what_it_had():
    entry = edited(
        SUNNY, s.DropNouns(1, ("nap",)), s.DescribeSense(1, "derült"), s.MergeSenses(1, 2)
    )
    retired, merged = entry.senses
    assert retired.state == SenseState.MERGED
    assert merged.words == ("napfényes", "napsütötte", "napsütéses")
    assert (merged.nouns[-1], merged.dropped, merged.gloss) == ("vasárnap", ("nap",), "derült")


def test_nouns_move_and_come_back_however_they_are_typed():
    entry = edited(SUNNY, s.DropNouns(1, ("nap",)), s.AddNouns(1, (" NAP ", "Ho\u0301nap")))
    entry = edited(entry, s.MoveNouns(2, ("oldal",), 1))
    assert entry.sense(1).nouns == ("vasárnap", "nap", "hónap", "oldal")
    assert (entry.sense(1).dropped, entry.sense(2).nouns) == ((), ("terület", "sziget", "terasz"))


def test_rules_in_bulk_leave_a_noun_and_a_decision_where_a_person_put_them():
    entry = entry_of("a", "b: x y", "c: x v w", "d: z", "e: p q")
    entry = edited(entry, d.Accept(1), d.Accept(3), d.Reject(4, "no"), d.FollowRules())
    assert [sense.id for sense in entry.accepted] == [1, 2, 3]
    assert (entry.sense(2).nouns, entry.sense(2).dropped) == (("v", "w"), ("x",))


@pytest.mark.parametrize(
    ("edits", "error", "words"),
    [
        ([d.AcceptOpen(), s.AddNouns(2, ("nap",))], Refused, "accepted senses 1 and 2"),
        ([d.Accept(1), s.DropNouns(1, ("nap", "vasárnap"))], Refused, "needs a noun"),
        ([s.MergeSenses(1, 2), d.Accept(1)], Refused, "Reopen it first"),
        ([s.SplitSense(1, ("nap", "vasárnap"))], Refused, "at least one noun"),
        ([s.MergeSenses(1, 1)], BadInput, "another sense"),
        ([s.DropNouns(1, ("sziget",))], BadInput, "no noun “sziget”"),
        ([d.Reject(1, " ")], BadInput, "reason"),
        ([d.Accept(9)], NotFound, "no sense 9"),
        ([s.AddSense()], BadInput, "Give the sense"),
        ([n.RecordCounterExample("napsütéses", "nap", "web")], BadInput, "crosses no"),
        ([n.RecordCounterExample("napsütéses", "sziget", "")], BadInput, "where you found"),
    ],
)
def test_what_cannot_be_done_is_explained(edits, error, words):
    with pytest.raises(error, match=words):
        edited(SUNNY, *edits)


@pytest.mark.parametrize(
    "data",
    [
        {"action": "explode"},
        {"action": "accept"},
        {"action": "accept", "sense": 1, "also": 2},
        {"action": "comment", "text": "a\0b"},
        {"action": "comment", "text": "\ud800"},
        {"action": "add_nouns", "sense": 1, "nouns": ["x" * 201]},
    ],
)
def test_malformed_edits_are_refused(data):
    with pytest.raises(BadInput):
        parse_edit(data)


def test_a_counter_example_suspends_a_distinction_until_it_is_settled():
    entry = edited(SUNNY, n.RecordCounterExample("napsütéses", "terasz", "https://example.org"))
    assert entry.suspended() == {frozenset({1, 2})}
    assert entry.counter_examples[0].attribution.by == "anna"
    assert edited(entry, s.SplitSense(2, ("terasz",))).suspended() == {frozenset({1, 3})}
    for settling in (s.MergeSenses(2, 1), s.DropNouns(2, ("terasz",)), n.WithdrawCounterExample(1)):
        assert not edited(entry, settling).suspended()


def test_undoing_keeps_later_edits_to_other_senses_and_refuses_to_lose_any():
    first = edited(SUNNY, d.Accept(1))
    change = Change.between(SUNNY, first)
    assert change.revert(edited(first, d.Accept(2))) == edited(SUNNY, d.Accept(2))
    with pytest.raises(Refused, match="later edit"):
        change.revert(edited(first, s.DescribeSense(1, "derült")))


IDS = st.integers(1, 3)
NOUNS = st.tuples(st.sampled_from(["nap", "sziget", "terasz", "dolog"]))
EDITS = st.one_of(
    *(st.builds(kind, IDS) for kind in (d.Accept, d.Reopen)),
    *(st.builds(kind, IDS, NOUNS) for kind in (s.AddNouns, s.DropNouns, s.SplitSense)),
    st.builds(s.MoveNouns, IDS, NOUNS, IDS),
    st.builds(s.MergeSenses, IDS, IDS),
    st.builds(d.Reject, IDS, st.just("no")),
    st.builds(s.AddSense, nouns=NOUNS),
    st.builds(d.SetAsideOrKeep, st.just(WordClass.DATE), st.booleans()),
    st.builds(n.MarkSentence, *map(st.just, "cd"), IDS, st.just("nap"), st.none() | st.booleans()),
    st.sampled_from([d.FollowRules(), d.AcceptOpen(), n.AddComment("hm")]),
    st.just(n.RecordCounterExample("napsütéses", "sziget", "web")),
)


@given(st.lists(EDITS, max_size=12))
def test_any_edits_keep_nouns_apart_repeat_harmlessly_and_can_be_undone(edits):
    entries = [SUNNY]
    for edit in edits:
        with contextlib.suppress(HuwicError):
            entries.append(edited(entries[-1], edit))
            assert edit.describe()
            assert edited(entries[-1], edit) == entries[-1]
        nouns = [noun for sense in entries[-1].accepted for noun in sense.nouns]
        assert len(nouns) == len(set(nouns))
    entry = entries.pop()
    for earlier in reversed(entries):
        entry = Change.between(earlier, entry).revert(entry)
        assert entry == earlier


def test_a_later_run_adds_only_nouns_that_nobody_has_judged():
    entry = edited(SUNNY, s.DropNouns(1, ("nap",)), d.Accept(1), d.Reject(2, "no"))
    later = [
        CandidateSense("napfényes", ("napfényes", "derűs"), ("nap", "sziget")),
        CandidateSense("napfényes", ("napfényes", "világos"), ("vasárnap", "szoba")),
    ]
    merged = with_candidates(entry, later, "later")
    assert merged.senses[:2] == entry.senses
    assert [(new.id, new.nouns, new.origin) for new in merged.senses[2:]] == [
        (3, ("szoba",), "later")
    ]
    assert with_candidates(merged, later, "later") == merged
