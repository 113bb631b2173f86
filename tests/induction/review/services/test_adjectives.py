from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from huwic_base.errors import NotFound, Refused
from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits.decisions import Accept, Reject, SetAsideOrKeep
from induction.core.review.edits.notes import AddComment, MarkSentence
from induction.core.review.edits.shaping import AddNouns, DescribeSense
from induction.review.selectors.history import history, last_undoable
from induction.review.services.adjectives import undo
from tests.fixtures.inventories import edit


def test_a_stale_edit_is_saved_beside_others_but_not_over_them(noisy, linguist, admin):
    edit(noisy, DescribeSense(1, "hangos"), user=linguist, seen=0)
    row = edit(noisy, Accept(2), AddComment("jó"), user=admin, seen=0)
    with pytest.raises(Refused, match=r"linguist changed this meanwhile \(Described sense 1"):
        edit(noisy, DescribeSense(1, "zsivajgó"), user=admin, seen=0)
    assert edit(noisy, Accept(2), user=admin, seen=0).version == row.version == 3
    assert row.entry.sense(1).gloss == "hangos"


def mark(number, good):
    return MarkSentence("corpus", "document", number, "város", good)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (mark(1, good=False), mark(1, good=True)),
        (SetAsideOrKeep(WordClass.COLOUR, False), SetAsideOrKeep(WordClass.COLOUR, True)),
        (DescribeSense(1, near_synonyms=("a",)), DescribeSense(1, near_synonyms=("b",))),
        (Reject(1, "no"), DescribeSense(1, "hangos")),
    ],
)
def test_nobody_overrides_what_they_have_not_seen(noisy, linguist, first, second):
    edit(noisy, first, user=linguist, seen=0)
    with pytest.raises(Refused, match="linguist changed this meanwhile"):
        edit(noisy, second, seen=0)
    assert edit(noisy, second, seen=1).version == 2


def test_edits_of_different_things_are_no_conflict_and_the_history_names_what_went(noisy):
    edit(noisy, DescribeSense(1, near_synonyms=("hangos",)), mark(1, False), AddComment("a"))
    row = edit(noisy, DescribeSense(1, "zajjal teli"), mark(2, True), AddComment("b"), seen=0)
    assert (row.version, row.entry.sense(1).words) == (6, ("hangos", "zajos"))
    assert str(history(row).last()) == "Described sense 1: hangos; removed lármás"


def test_simultaneous_edits_all_arrive(transactional_db, noisy):
    def add(number):
        try:
            edit(noisy, AddNouns(1, (f"n{number}",)))
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add, range(6)))
    row = noisy.inventory.adjectives.get(pk=noisy.pk)
    assert (row.version, len(row.entry.sense(1).nouns)) == (6, 9)


def test_undo_redo_and_undo_again(noisy, linguist, admin):
    def next_to_undo():
        return last_undoable(list(history(noisy)), linguist).version

    edit(noisy, Accept(1), DescribeSense(1, "hangos"), user=linguist)
    edit(noisy, Accept(2), user=admin)
    for _repeated in range(2):
        row = undo(adjective=noisy, version=2, user=linguist)
    assert (row.version, row.entry.sense(1).gloss, next_to_undo()) == (4, "", 1)
    row = undo(adjective=noisy, version=4, user=linguist)
    assert (row.entry.sense(1).gloss, next_to_undo()) == ("hangos", 2)
    row = undo(adjective=noisy, version=2, user=linguist)
    assert (row.entry.sense(1).gloss, row.state) == ("", "polysemous")


def test_an_edit_of_an_adjective_that_is_gone_says_so(typed_inventory, noisy):
    typed_inventory.adjectives.all().delete()
    with pytest.raises(NotFound):
        edit(noisy, Accept(1))
