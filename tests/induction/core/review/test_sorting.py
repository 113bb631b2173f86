import random

import pytest

from huwic_base.errors import BadInput, NotFound, Refused
from induction.core.review.edits.base import EditContext
from induction.core.review.edits.decisions import Accept, AcceptAll, Reopen
from induction.core.review.edits.shaping import DropNouns, MergeSenses, SortNouns
from induction.core.review.entries import Attribution, Entry, Sense, next_id
from induction.core.review.history import Change, unaltered_senses
from induction.core.review.rules import Finding, Rule, rules_against_all
from induction.core.review.sorting import sorting_of

CONTEXT = EditContext(Attribution("anna"))
CLASSES = [("kés", "kard", "toll"), ("hang", "fütty"), ("ész",)]
COUNTS = {"kés": 8, "kard": 4, "toll": 1, "hang": 3, "fütty": 1, "ész": 2, "dolog": 1}
SHARP = Entry(
    "éles",
    (Sense(1, ("éles",), CLASSES[0], gloss="vágó"), Sense(2, ("éles",), ("hang",), gloss="erős")),
)


def after(*edits, entry=SHARP):
    for edit in edits:
        entry = edit.apply(entry, CONTEXT)
    return entry


def test_a_class_lies_where_its_nouns_are():
    sorting = sorting_of(after(DropNouns(1, ("toll",))), COUNTS, CLASSES)
    assert [(part.number, part.sense, part.nouns, part.usages) for part in sorting.parts] == [
        (1, 1, ("kés", "kard"), 12),
        (2, 2, ("hang",), 3),
        (2, None, ("fütty",), 1),
        (3, None, ("ész",), 2),
    ]
    assert (sorting.sorted_usages, sorting.usages, sorting.percent) == (15, 20, 75)


@pytest.mark.parametrize("seed", range(20))
def test_sorting_is_safe_to_repeat_loses_no_noun_and_can_be_undone(seed):
    chance, entry, changes = random.Random(seed), SHARP, []
    for _step in range(15):
        to = chance.choice([None, next_id(entry.senses), *(sense.id for sense in entry.live)])
        nouns = chance.choice(CLASSES)[: chance.randint(1, 3)]
        edit = AcceptAll() if chance.random() < 0.2 else SortNouns(nouns, to)
        changed = after(edit, entry=entry)
        assert after(edit, entry=changed) == changed
        places = [(n, p.sense) for p in sorting_of(changed, COUNTS, CLASSES).parts for n in p.nouns]
        assert sorted(noun for noun, _sense in places) == sorted(COUNTS.keys() - {"dolog"})
        assert edit == AcceptAll() or {dict(places)[noun] for noun in nouns} == {to}
        changes.append(Change.between(entry, changed))
        entry = changed
    for change in reversed(changes):
        entry = change.revert(entry)
    assert entry == SHARP


def test_only_the_next_number_makes_a_sense():
    with pytest.raises(NotFound, match="no sense 4"):
        after(SortNouns(("ész",), 4))
    with pytest.raises(BadInput, match="at least one noun"):
        after(SortNouns((" ",), 3))


def test_an_emptied_sense_is_open_until_all_are_accepted():
    entry = after(Accept(2), SortNouns(("hang",), 1))
    assert entry.sense(2).is_open
    assert [sense.state for sense in after(AcceptAll(), entry=entry).senses] == [
        "accepted",
        "rejected",
    ]


def test_a_move_is_undone_after_others_unless_they_moved_the_same_noun():
    moved = after(SortNouns(("toll",), 2))
    change = Change.between(SHARP, moved)
    reverted = change.revert(after(SortNouns(("ész",), 2), entry=moved))
    assert [sense.nouns for sense in reverted.senses] == [CLASSES[0], ("hang", "ész")]
    assert unaltered_senses(reverted, [change]) == {1}
    with pytest.raises(Refused, match="a later edit"):
        change.revert(after(SortNouns(("toll",), 3), entry=moved))


def test_merging_loses_nothing_and_reopening_takes_the_nouns_back():
    merged = after(Accept(2), MergeSenses(2, 1))
    assert (merged.sense(1).state, merged.sense(1).gloss) == ("accepted", "vágó; erős")
    assert [s.nouns for s in after(Reopen(2), entry=merged).senses] == [CLASSES[0], ("hang",)]


def test_a_comparison_that_holds_of_every_sense_is_told_apart():
    telling = [Finding(Rule.UNSUPPORTED, 1, True, "")]
    idle = [Finding(Rule.COUNTER_EXAMPLE, sense, True, "") for sense in (1, 2)]
    supporting = [Finding(Rule.UNSUPPORTED, 2, False, "")]
    assert rules_against_all(idle + telling + supporting, SHARP.senses) == [Rule.COUNTER_EXAMPLE]
    assert rules_against_all([], []) == []
