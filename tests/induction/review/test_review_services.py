from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from huwic_base.errors import BadInput, Refused
from induction.core.review.edits.decisions import Accept, FollowRules, Reject, RuleOnClass
from induction.core.review.edits.notes import AddComment, MarkSentence, RecordCounterExample
from induction.core.review.edits.shaping import AddNouns, Describe, DropNouns
from induction.core.review.entries import WordClass
from induction.models import Inventory
from induction.selectors import review
from induction.selectors.accepted import accepted_adjectives
from induction.selectors.inventories import document, download, figures
from induction.selectors.queue import QueueFilter, place_in_queue, queue
from induction.services import bulk_review, inventories, merging
from induction.services.deleting import delete_unless_used
from induction.services.inventories import import_inventory
from induction.services.review import edit_adjective, undo

CLIQUES = """
zajos : lármás, zajos
társaság, város, mulatozás
zajos : viharos, zajos
siker, taps

csúnya : csúf, csúnya
név
csúnya : durva, csúnya
vita, jelenet

cudar : komisz, cudar
idő, dolog
cudar : aljas, cudar
ember, tett

fehér : fekete, fehér
zaj, gazdaság, piac
fehér : hófehér, fehér
szakáll, homok, köntös
"""


@pytest.fixture
def inventory(inventory_of):
    return inventory_of(CLIQUES)


@pytest.fixture
def noisy(inventory):
    return inventory.adjectives.get(lemma="zajos")


def edit(row, *edits, user=None, seen=None):
    for one in edits:
        row = edit_adjective(adjective=row, edit=one, user=user, seen_version=seen)
    return row


def lemmas(inventory, **wanted):
    return [row.lemma for row in queue(inventory, QueueFilter(**wanted))]


def test_the_queue_filters_and_orders(inventory, noisy, linguist):
    edit(noisy, FollowRules(), user=linguist)
    assert lemmas(inventory)[:2] == ["zajos", "fehér"]
    assert lemmas(inventory, order="alphabet") == ["cudar", "csúnya", "fehér", "zajos"]
    assert lemmas(inventory, search="CSUN") == lemmas(inventory, finding="3.a") == ["csúnya"]
    assert (
        lemmas(inventory, word_class="colour") == lemmas(inventory, word_class="any") == ["fehér"]
    )
    assert (
        lemmas(inventory, reviewer="linguist") == lemmas(inventory, state="polysemous") == ["zajos"]
    )
    assert lemmas(inventory, min_frequency=1) == []
    place = place_in_queue(noisy, QueueFilter(state="waiting"))
    assert (place.number, place.total, place.previous, place.next.lemma) == (1, 4, None, "fehér")
    assert place_in_queue(place.next, QueueFilter(state="waiting")).previous == noisy


@pytest.mark.parametrize("order", ["", "alphabet", "frequency"])
def test_next_visits_every_adjective_once_despite_ties(inventory_of, order):
    tied = inventory_of("".join(f"a{n} : b\nx, y\na{n} : c\nv, w\n" for n in range(7)))
    wanted = QueueFilter(order=order)
    visited = [queue(tied, wanted).first()]
    while following := place_in_queue(visited[-1], wanted).next:
        visited.append(following)
    assert visited == list(queue(tied, wanted))


def test_a_hub_is_queued_last(inventory_of):
    hub = "".join(f"alap : m{n}\nx{n}, y{n}, z{n}\n" for n in range(300))
    assert lemmas(inventory_of(hub + CLIQUES + "egy : más\nx\n"))[-1] == "alap"


def test_findings_follow_edits_and_the_list_of_vague_nouns(inventory, noisy):
    assert edit(noisy, DropNouns(2, ("taps",))).findings == ["3.a"]
    inventories.change_evidence(inventory=inventory, corpora=[], vectors=None, vague_nouns=["Vita"])
    assert lemmas(inventory, finding="3.b") == ["csúnya"]
    assert figures(inventory)["after_rules"] == 2


def test_a_stale_edit_is_saved_beside_others_but_not_over_them(noisy, linguist, admin):
    edit(noisy, Describe(1, "hangos"), user=linguist, seen=0)
    row = edit(noisy, Accept(2), AddComment("jó"), user=admin, seen=0)
    with pytest.raises(Refused, match=r"linguist changed this meanwhile \(Described sense 1"):
        edit(noisy, Describe(1, "zsivajgó"), user=admin, seen=0)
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
        return review.last_undoable(list(review.history(noisy)), linguist).version

    edit(noisy, Accept(1), Describe(1, "hangos"), user=linguist)
    edit(noisy, Accept(2), user=admin)
    for _repeated in range(2):
        row = undo(adjective=noisy, version=2, user=linguist)
    assert (row.version, row.entry.sense(1).gloss, next_to_undo()) == (4, "", 1)
    row = undo(adjective=noisy, version=4, user=linguist)
    assert (row.entry.sense(1).gloss, next_to_undo()) == ("hangos", 2)
    row = undo(adjective=noisy, version=2, user=linguist)
    assert (row.entry.sense(1).gloss, row.state) == ("", "polysemous")


def test_a_bulk_action_wants_its_count_and_is_undone_around_later_work(inventory, noisy):
    given = {"inventory": inventory, "wanted": QueueFilter(), "action": "accept_passing"}
    assert len(bulk_review.preview(**given)) == 4
    with pytest.raises(Refused, match="4 adjectives, not 3"):
        bulk_review.apply_to_all(**given, expected=3, user=None)
    batch = bulk_review.apply_to_all(**given, expected=4, user=None)
    edit(noisy, Describe(1, "hangos"))
    assert bulk_review.undo_batch(inventory=inventory, batch_id=batch.pk, user=None) == ["zajos"]
    assert [adjective.lemma for adjective in accepted_adjectives(inventory)] == ["zajos"]


def test_setting_aside_in_bulk_respects_an_override(inventory):
    given = {"inventory": inventory, "wanted": QueueFilter(), "action": "set_aside"}
    (white,) = bulk_review.preview(**given)
    edit(white, RuleOnClass(WordClass.COLOUR, set_aside=False))
    assert bulk_review.preview(**given) == []


def test_what_pairs_are_built_from(inventory, noisy, django_assert_num_queries):
    crossing = RecordCounterExample("lármás", "taps", "web")
    edit(noisy, FollowRules(), crossing, MarkSentence("c", "d", 1, "taps", True))
    edit(
        inventory.adjectives.get(lemma="fehér"), FollowRules(), RuleOnClass(WordClass.COLOUR, True)
    )
    with django_assert_num_queries(1):
        (adjective,) = accepted_adjectives(inventory)
    assert (adjective.suspended, adjective.marks[0].good) == ({frozenset({1, 2})}, True)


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

    before = document(inventory)
    for thing in (later, demo_run, demo_run.corpus):
        delete_unless_used(thing)
    assert document(inventory) == before
    assert review.drawing(inventory.adjectives.first()).nodes[0].word


def test_a_merge_is_undone_as_one_around_later_work(demo_run, inventory_of):
    inventory = inventory_of("nehéz : nehéz, terhes\nsors, teher\n")
    before = inventory.adjectives.get().entry
    merging.merge_run(inventory=inventory, run=demo_run)
    decided, discussed = inventory.adjectives.exclude(lemma="nehéz")[:2]
    edit(decided, Accept(1))
    edit(discussed, AddComment("Is it?"))
    batch = inventory.batches.get()
    assert str(batch) == "Merge a run"
    kept = bulk_review.undo_batch(inventory=inventory, batch_id=batch.pk, user=None)
    left = {row.lemma: row.entry for row in inventory.adjectives.all()}
    assert (kept, left.keys()) == ([decided.lemma], {"nehéz", decided.lemma, discussed.lemma})
    assert (left["nehéz"], len(left[discussed.lemma].comments)) == (before, 1)


def test_a_refused_import_leaves_nothing(inventory_of):
    with pytest.raises(BadInput, match="line 3"):
        inventory_of("a : b\nx\nno colon\n")
    assert not Inventory.objects.exists()


def test_commands(huwic, demo_run, tmp_path):
    made = huwic("inventory", "create", "one", "--run", "first", "--accept-passing", "--json")
    path = tmp_path / "one.txt"
    path.write_text(huwic("inventory", "export", "one"))
    again = huwic("inventory", "import", "two", str(path), "--accept", "--json")
    assert again["adjectives"] == made["after_rules"] >= 12
    assert huwic("inventory", "export", "two") == path.read_text()
    assert (
        huwic("inventory", "merge", "one", "--run", "first", "--preview", "--json")["senses"] == 0
    )
    assert huwic("inventory", "list").splitlines()[1].startswith("two ")


@pytest.mark.parametrize("suffix", ["json", "xlsx"])
def test_a_runs_ranking_survives_export_and_import(demo_inventory, suffix):
    exported = download(demo_inventory, suffix).content
    again = import_inventory(name="again", data=exported, file=f"again.{suffix}")
    before, after = (
        [(row.lemma, row.appraisal) for row in each.adjectives.all()]
        for each in (demo_inventory, again)
    )
    assert all(appraisal.pairs for _lemma, appraisal in before)
    assert after == before
