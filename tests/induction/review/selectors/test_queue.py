import pytest

from induction.core.review.edits.decisions import FollowRules
from induction.core.review.edits.notes import AddComment
from induction.core.review.edits.shaping import DropNouns, SortNouns
from induction.review.selectors.inventories import figures
from induction.review.selectors.queue import QueueFilter, position_in_queue, queue
from induction.review.services import inventories
from induction.review.services.adjectives import undo
from tests.fixtures.inventories import CLIQUES, edit


def lemmas(inventory, **wanted):
    return [row.lemma for row in queue(inventory, QueueFilter(**wanted))]


def test_the_queue_filters_and_orders(typed_inventory, noisy, linguist):
    edit(noisy, FollowRules(), user=linguist)
    assert lemmas(typed_inventory)[:2] == ["zajos", "fehér"]
    assert lemmas(typed_inventory, order="alphabet") == ["cudar", "csúnya", "fehér", "zajos"]
    assert (
        lemmas(typed_inventory, search="CSUN")
        == lemmas(typed_inventory, finding="3.a")
        == ["csúnya"]
    )
    assert (
        lemmas(typed_inventory, word_class="colour")
        == lemmas(typed_inventory, word_class="any")
        == ["fehér"]
    )
    assert (
        lemmas(typed_inventory, reviewer="linguist")
        == lemmas(typed_inventory, state="polysemous")
        == ["zajos"]
    )
    assert lemmas(typed_inventory, min_frequency=1) == []
    place = position_in_queue(noisy, QueueFilter(state="waiting"))
    assert (place.number, place.total, place.previous, place.next.lemma) == (1, 4, None, "fehér")
    assert position_in_queue(place.next, QueueFilter(state="waiting")).previous == noisy


def test_sorting_starts_a_word_until_it_is_undone(typed_inventory, noisy):
    assert edit(noisy, AddComment("Hm.")).state == "open"
    assert edit(noisy, SortNouns(("város",), 2)).state == "started"
    assert lemmas(typed_inventory, state="started") == ["zajos"]
    assert undo(adjective=noisy, version=2, user=None).state == "open"
    assert lemmas(typed_inventory, state="started") == []
    assert undo(adjective=noisy, version=3, user=None).state == "started"


@pytest.mark.parametrize("order", ["", "alphabet", "frequency"])
def test_next_visits_every_adjective_once_despite_ties(inventory_of, order):
    tied = inventory_of("".join(f"a{n} : b\nx, y\na{n} : c\nv, w\n" for n in range(7)))
    wanted = QueueFilter(order=order)
    visited = [queue(tied, wanted).first()]
    while following := position_in_queue(visited[-1], wanted).next:
        visited.append(following)
    assert visited == list(queue(tied, wanted))


def test_a_hub_is_queued_last(inventory_of):
    hub = "".join(f"alap : m{n}\nx{n}, y{n}, z{n}\n" for n in range(300))
    assert lemmas(inventory_of(hub + CLIQUES + "egy : más\nx\n"))[-1] == "alap"


def test_findings_follow_edits_and_the_list_of_vague_nouns(typed_inventory, noisy):
    assert edit(noisy, DropNouns(2, ("taps",))).findings == ["3.a"]
    inventories.change_evidence(
        inventory=typed_inventory, corpora=[], vectors=None, vague_nouns=["Vita"]
    )
    assert lemmas(typed_inventory, finding="3.b") == ["csúnya"]
    assert figures(typed_inventory)["after_rules"] == 2
