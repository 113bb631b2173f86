import pytest

from huwic_base.errors import Refused
from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits.decisions import RejectOpen, SetAsideOrKeep
from induction.core.review.edits.shaping import DescribeSense, SortNouns
from induction.review.selectors.accepted import accepted_adjectives
from induction.review.selectors.queue import QueueFilter
from induction.review.services import bulk
from induction.review.services.adjectives import undo
from tests.fixtures.inventories import edit


def test_a_bulk_action_wants_its_count_and_is_undone_around_later_work(typed_inventory, noisy):
    given = {"inventory": typed_inventory, "wanted": QueueFilter(), "action": "accept_passing"}
    assert len(bulk.preview(**given)) == 4
    with pytest.raises(Refused, match="4 adjectives, not 3"):
        bulk.apply_to_all(**given, expected=3, user=None)
    batch = bulk.apply_to_all(**given, expected=4, user=None)
    edit(noisy, DescribeSense(1, "hangos"))
    assert bulk.undo_batch(inventory=typed_inventory, batch_id=batch.pk, user=None) == ["zajos"]
    assert [adjective.lemma for adjective in accepted_adjectives(typed_inventory)] == ["zajos"]


@pytest.mark.parametrize(
    "decision",
    [SetAsideOrKeep(WordClass.COLOUR, False), RejectOpen("no"), SortNouns(("zaj",), 2)],
)
def test_setting_aside_in_bulk_respects_a_decision(typed_inventory, decision):
    given = {"inventory": typed_inventory, "wanted": QueueFilter(), "action": "set_aside"}
    (white,) = bulk.preview(**given)
    edit(white, decision)
    assert bulk.preview(**given) == []


def test_what_somebody_undid_already_is_not_reported_as_kept(typed_inventory, noisy):
    given = {"inventory": typed_inventory, "user": None}
    batch = bulk.apply_to_all(**given, wanted=QueueFilter(), action="reject_open", expected=4)
    undo(adjective=noisy, version=1, user=None)
    assert bulk.undo_batch(**given, batch_id=batch.pk) == []


def test_a_refused_action_leaves_none_of_its_parts(typed_inventory, monkeypatch):
    monkeypatch.setattr("induction.review.services.entries.ASSESSED_AT_ONCE", 3)
    given = {"inventory": typed_inventory, "wanted": QueueFilter(), "action": "accept_passing"}
    with pytest.raises(Refused, match="4 adjectives, not -1"):
        bulk.apply_to_all(**given, expected=-1, user=None)
    assert not typed_inventory.batches.exists()
    assert not typed_inventory.adjectives.filter(version__gt=0).exists()
    bulk.apply_to_all(**given, expected=4, user=None)
    batch = typed_inventory.batches.get()
    assert batch.size == batch.revisions.count() == 4


def test_the_queue_tells_only_the_time_of_a_commands_batch(typed_inventory, client_of, linguist):
    given = {"inventory": typed_inventory, "wanted": QueueFilter(), "action": "accept_passing"}
    bulk.apply_to_all(**given, expected=4, user=None)
    assert '"help">, ' not in client_of(linguist).get(typed_inventory.get_absolute_url()).text
