import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from huwic_base.errors import BadInput, HuwicError, NotFound, Refused
from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.spellings import Spellings
from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits import decisions, notes, shaping
from induction.core.review.edits.parsing import parse_edit
from induction.core.review.entries import EntryState, SenseState
from induction.core.review.history import Change
from induction.core.review.merging import with_candidates
from tests.fixtures.entries import SUNNY, edited, entry_of


@pytest.mark.parametrize(
    ("edits", "state"),
    [
        ([], EntryState.OPEN),
        ([decisions.Accept(1)], EntryState.STARTED),
        ([decisions.Accept(1), decisions.Accept(2)], EntryState.POLYSEMOUS),
        ([decisions.Accept(1), decisions.RejectOpen("topic")], EntryState.NOT_POLYSEMOUS),
        ([decisions.Accept(1), decisions.Reopen(1)], EntryState.OPEN),
        (
            [decisions.FollowRules(), decisions.SetAsideOrKeep(WordClass.DATE, True)],
            EntryState.SET_ASIDE,
        ),
        (
            [
                decisions.SetAsideOrKeep(WordClass.DATE, True),
                decisions.SetAsideOrKeep(WordClass.DATE, False),
            ],
            EntryState.OPEN,
        ),
    ],
)
def test_the_state_follows_from_the_decisions(edits, state):
    assert edited(SUNNY, *edits).state == state


def test_one_clique_splits_into_several_senses():
    entry = entry_of("könnyű", "nehéz: tank lovasság súly csomag győzelem meccs")
    entry = edited(
        entry,
        shaping.SplitSense(1, ("súly", "csomag")),
        shaping.SplitSense(1, ("győzelem", "meccs")),
    )
    assert [sense.nouns[0] for sense in entry.senses] == ["tank", "súly", "győzelem"]
    assert {sense.words for sense in entry.senses} == {("könnyű", "nehéz")}


def test_merging_retires_a_sense_and_keeps_what_it_had():
    entry = edited(
        SUNNY,
        shaping.DropNouns(1, ("nap",)),
        shaping.DescribeSense(1, "derült"),
        shaping.MergeSenses(1, 2),
    )
    retired, merged = entry.senses
    assert retired.state == SenseState.MERGED
    assert merged.words == ("napfényes", "napsütötte", "napsütéses")
    assert (merged.nouns[-1], merged.dropped, merged.gloss) == ("vasárnap", ("nap",), "derült")


def test_nouns_move_and_come_back_however_they_are_typed():
    entry = edited(
        SUNNY, shaping.DropNouns(1, ("nap",)), shaping.AddNouns(1, (" NAP ", "Ho\u0301nap"))
    )
    entry = edited(entry, shaping.MoveNouns(2, ("oldal",), 1))
    assert entry.sense(1).nouns == ("vasárnap", "nap", "hónap", "oldal")
    assert (entry.sense(1).dropped, entry.sense(2).nouns) == ((), ("terület", "sziget", "terasz"))


def test_rules_in_bulk_leave_a_noun_and_a_decision_where_a_person_put_them():
    entry = entry_of("a", "b: x y", "c: x v w", "d: z", "e: p q")
    entry = edited(
        entry,
        decisions.Accept(1),
        decisions.Accept(3),
        decisions.Reject(4, "no"),
        decisions.FollowRules(),
    )
    assert [sense.id for sense in entry.accepted] == [1, 2, 3]
    assert (entry.sense(2).nouns, entry.sense(2).dropped) == (("v", "w"), ("x",))


@pytest.mark.parametrize(
    ("edits", "error", "words"),
    [
        (
            [decisions.AcceptOpen(), shaping.AddNouns(2, ("nap",))],
            Refused,
            "accepted senses 1 and 2",
        ),
        ([decisions.Accept(1), shaping.DropNouns(1, ("nap", "vasárnap"))], Refused, "needs a noun"),
        ([shaping.MergeSenses(1, 2), decisions.Accept(1)], Refused, "Reopen it first"),
        ([shaping.SplitSense(1, ("nap", "vasárnap"))], Refused, "at least one noun"),
        ([shaping.MergeSenses(1, 1)], BadInput, "another sense"),
        ([shaping.DropNouns(1, ("sziget",))], BadInput, "no noun “sziget”"),
        ([decisions.Reject(1, " ")], BadInput, "reason"),
        ([decisions.Accept(9)], NotFound, "no sense 9"),
        ([shaping.AddSense()], BadInput, "Give the sense"),
        ([notes.RecordCounterExample("napsütéses", "nap", "web")], BadInput, "crosses no"),
        ([notes.RecordCounterExample("napsütéses", "sziget", "")], BadInput, "where you found"),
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
    entry = edited(SUNNY, notes.RecordCounterExample("napsütéses", "terasz", "https://example.org"))
    assert entry.suspended() == {frozenset({1, 2})}
    assert entry.counter_examples[0].attribution.by == "anna"
    assert edited(entry, shaping.SplitSense(2, ("terasz",))).suspended() == {frozenset({1, 3})}
    for settling in (
        shaping.MergeSenses(2, 1),
        shaping.DropNouns(2, ("terasz",)),
        notes.WithdrawCounterExample(1),
    ):
        assert not edited(entry, settling).suspended()


def test_undoing_keeps_later_edits_to_other_senses_and_refuses_to_lose_any():
    first = edited(SUNNY, decisions.Accept(1))
    change = Change.between(SUNNY, first)
    assert change.revert(edited(first, decisions.Accept(2))) == edited(SUNNY, decisions.Accept(2))
    with pytest.raises(Refused, match="later edit"):
        change.revert(edited(first, shaping.DescribeSense(1, "derült")))


IDS = st.integers(1, 3)
NOUNS = st.tuples(st.sampled_from(["nap", "sziget", "terasz", "dolog"]))
EDITS = st.one_of(
    *(st.builds(kind, IDS) for kind in (decisions.Accept, decisions.Reopen)),
    *(
        st.builds(kind, IDS, NOUNS)
        for kind in (shaping.AddNouns, shaping.DropNouns, shaping.SplitSense)
    ),
    st.builds(shaping.MoveNouns, IDS, NOUNS, IDS),
    st.builds(shaping.MergeSenses, IDS, IDS),
    st.builds(decisions.Reject, IDS, st.just("no")),
    st.builds(shaping.AddSense, nouns=NOUNS),
    st.builds(decisions.SetAsideOrKeep, st.just(WordClass.DATE), st.booleans()),
    st.builds(
        notes.MarkSentence, *map(st.just, "cd"), IDS, st.just("nap"), st.none() | st.booleans()
    ),
    st.sampled_from([decisions.FollowRules(), decisions.AcceptOpen(), notes.AddComment("hm")]),
    st.just(notes.RecordCounterExample("napsütéses", "sziget", "web")),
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
    entry = edited(
        SUNNY, shaping.DropNouns(1, ("nap",)), decisions.Accept(1), decisions.Reject(2, "no")
    )
    later = [
        CandidateSense("napfényes", ("napfényes", "derűs"), ("nap", "sziget")),
        CandidateSense("napfényes", ("napfényes", "világos"), ("vasárnap", "szoba")),
    ]
    merged = with_candidates(entry, later, "later", Spellings("hu"))
    assert merged.senses[:2] == entry.senses
    assert [(new.id, new.nouns, new.origin) for new in merged.senses[2:]] == [
        (3, ("szoba",), "later")
    ]
    assert with_candidates(merged, later, "later", Spellings("hu")) == merged
