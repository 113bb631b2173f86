from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from huwic_base.errors import NotFound, Refused
from induction.core.review.edits.decisions import Accept
from induction.core.review.edits.notes import AddComment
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
