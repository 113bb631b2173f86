import gc

import pytest

from huwic_base.deleting import delete_unless_used
from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits.decisions import Accept, Reject
from induction.core.review.edits.notes import AddComment
from induction.review.models import Revision
from induction.review.selectors.adjectives import drawing
from induction.review.selectors.exporting import export
from induction.review.selectors.queue import QueueFilter
from induction.review.services import bulk, inventories, merging
from induction.review.services.adjectives import add_adjective, undo
from tests.fixtures.inventories import edit


def test_merging_changes_no_decision_and_the_inventory_outlives_its_runs(add_run, demo_run):
    inventory = inventories.create_inventory(name="small", run=demo_run, top=3)
    assert inventory.adjectives.count() == 3
    row = edit(inventory.adjectives.first(), Accept(1), Reject(2, "no"))
    later = add_run("later", neighbours=4)
    preview = merging.addition_figures(merging.additions(inventory, later))
    merged = merging.addition_figures(merging.merge_run(inventory=inventory, run=later))
    assert preview == merged
    assert inventory.adjectives.count() == 3 + merged["new_adjectives"] > 3
    assert inventory.adjectives.get(pk=row.pk).entry.senses[:2] == row.entry.senses[:2]
    assert merging.additions(inventory, later) == []

    before = export(inventory, "json")
    for thing in (later, demo_run):
        delete_unless_used(thing)
    assert export(inventory, "json") == before
    assert drawing(inventory.adjectives.first()).nodes[0].word


def test_a_merge_is_undone_as_one_around_later_work(demo_run, inventory_of):
    inventory = inventory_of("nehéz : nehéz, terhes\nsors, teher\n")
    before = inventory.adjectives.get().entry
    merging.merge_run(inventory=inventory, run=demo_run)
    decided, discussed = inventory.adjectives.exclude(lemma="nehéz")[:2]
    edit(decided, Accept(1))
    edit(discussed, AddComment("Is it?"))
    batch = inventory.batches.get()
    assert str(batch) == "Merge a run"
    kept = bulk.undo_batch(inventory=inventory, batch_id=batch.pk, user=None)
    left = {row.lemma: row.entry for row in inventory.adjectives.all()}
    assert (kept, left.keys()) == ([decided.lemma], {"nehéz", decided.lemma, discussed.lemma})
    assert (left["nehéz"], len(left[discussed.lemma].comments)) == (before, 1)


@pytest.mark.parametrize(
    ("action", "order"),
    [
        ("reject_open", ["reject_open", "merge"]),
        ("reject_open", ["merge", "reject_open", "merge"]),
        ("set_aside", ["merge", "set_aside"]),
    ],
)
def test_undoing_a_merge_and_a_bulk_action_leaves_what_was_before(
    demo_run, inventory_of, action, order
):
    inventory = inventory_of("nehéz : nehéz, terhes\nsors, teher\n")
    add_adjective(inventory=inventory, lemma="éles")
    before = {row.entry for row in inventory.adjectives.all()}
    merging.merge_run(inventory=inventory, run=demo_run)
    inventory.adjectives.update(word_class=WordClass.COLOUR)  # so that they can be set aside
    given = {"inventory": inventory, "wanted": QueueFilter(), "action": action}
    bulk.apply_to_all(**given, expected=len(bulk.preview(**given)), user=None)
    for undone in order:
        batch = inventory.batches.get(action=undone, is_undone=False)
        bulk.undo_batch(inventory=inventory, batch_id=batch.pk, user=None)
    assert {row.entry for row in inventory.adjectives.all()} == before
    assert not inventory.batches.filter(is_undone=False).exists()


def ranking(inventory):
    row = inventory.adjectives.get(lemma="nehéz")
    return row.run_id, row.appraisal, row.promise


def test_undoing_a_merge_takes_back_its_ranking_and_redoing_returns_it(demo_run, inventory_of):
    inventory = inventory_of("nehéz : nehéz, terhes\nsors, teher\n")
    before = ranking(inventory)
    merging.merge_run(inventory=inventory, run=demo_run)
    merged = ranking(inventory)
    bulk.undo_batch(inventory=inventory, batch_id=inventory.batches.get().pk, user=None)
    assert ranking(inventory) == before != merged

    row = inventory.adjectives.get()
    undo(adjective=row, version=2, user=None)
    assert ranking(inventory) == merged
    undo(adjective=row, version=3, user=None)
    delete_unless_used(demo_run)
    undo(adjective=row, version=4, user=None)
    assert ranking(inventory) == (None, *merged[1:])


def test_a_ranking_that_changed_since_a_merge_outlasts_its_undoing(demo_run, inventory_of):
    inventory = inventory_of("nehéz : nehéz, terhes\nsors, teher\n")
    merging.merge_run(inventory=inventory, run=demo_run)
    inventory.adjectives.update(appraised={"method": "dense", "rank": 1, "confidence": 1.0})
    later = ranking(inventory)
    undo(adjective=inventory.adjectives.get(lemma="nehéz"), version=1, user=None)
    assert ranking(inventory) == later


def test_an_export_leaves_no_history_for_the_garbage_collector(demo_run, inventory_of):
    inventory = inventory_of("nehéz : nehéz, terhes\nsors, teher\n")
    merging.merge_run(inventory=inventory, run=demo_run)

    def revisions_alive():
        return sum(type(thing) is Revision for thing in gc.get_objects())

    gc.disable()
    try:
        before = revisions_alive()
        assert b'"change"' in export(inventory, "json")
        assert revisions_alive() == before
    finally:
        gc.enable()
