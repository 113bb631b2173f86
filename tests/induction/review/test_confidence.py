"""A run's confidence, from its candidates through the inventory to the pairs."""

from unittest.mock import Mock

import pytest
from django.core.files.base import ContentFile

from annotation.pairs.selectors.inventories import words_to_pair
from huwic_base.deleting import delete_unless_used
from huwic_base.progress import Progress
from induction.core.classes.candidates import HUB_SENSES
from induction.core.review.edits.shaping import DescribeSense, SortNouns
from induction.core.review.entries import Entry, Sense
from induction.core.review.priority import queue_priority
from induction.review.selectors.accepted import accepted_adjectives
from induction.review.selectors.exporting import export
from induction.review.services.adjectives import undo
from induction.review.services.inventories import create_inventory, import_inventory
from induction.review.services.merging import merge_run
from tests.fixtures.inventories import edit


def assert_pairs_are_the_runs(adjective, senses, confidences, run):
    own = list(run.candidates.filter(adjective=adjective))
    place = {s.id: [set(c.nouns) >= set(s.nouns) for c in own].index(True) for s in senses}
    assert len(confidences) == len(senses) * (len(senses) - 1) // 2
    for (first, second), confidence in confidences.items():
        assert confidence == own[place[first]].pair_confidences[place[second]]


def test_the_queue_and_the_top_follow_the_run(demo_run, demo_inventory):
    sure = demo_run.candidates.filter(confidence__gt=0)
    ranking = list(dict.fromkeys(sure.values_list("adjective", flat=True)))
    assert len(ranking) >= 12
    assert [row.lemma for row in demo_inventory.adjectives.all()[: len(ranking)]] == ranking
    top = create_inventory(name="top", run=demo_run, top=3)
    assert [row.lemma for row in top.adjectives.all()] == ranking[:3]


def test_the_top_is_found_without_storing_every_word(demo_run, demo_inventory, monkeypatch):
    for module in ("entries", "inventories"):
        monkeypatch.setattr(f"induction.review.services.{module}.ASSESSED_AT_ONCE", 2)
    queue = list(demo_inventory.adjectives.exclude(state="set_aside").values_list("lemma"))
    for top, stored in ((3, range(3, 9)), (len(queue) - 1, range(len(queue) - 1, 1000))):
        progress = Mock(Progress)
        made = create_inventory(name=f"top{top}", run=demo_run, top=top, progress=progress)
        assert list(made.adjectives.values_list("lemma")) == queue[:top]
        assert sum(call.args[0] for call in progress.advance.mock_calls) in stored


def test_a_hub_is_last_however_sure():
    def priority_of(size, confidence):
        senses = tuple(Sense(n, ("nagy",), (f"a{n}", f"b{n}")) for n in range(1, size + 1))
        entry = Entry("nagy", senses)
        return queue_priority(
            entry, set(), confidence=confidence, in_class=False, unsupported=False
        )

    assert priority_of(HUB_SENSES, 0.9) > priority_of(2, 0.01) > priority_of(2, None)
    assert priority_of(2, None) > priority_of(300, 0.99)


def test_accepted_senses_have_the_runs_confidences(demo_run, accepted_inventory):
    for accepted in accepted_adjectives(accepted_inventory):
        assert_pairs_are_the_runs(accepted.lemma, accepted.senses, accepted.confidences, demo_run)


def test_pair_building_gets_them_after_the_run_is_gone(demo_run, accepted_inventory):
    best = demo_run.candidates.first()
    delete_unless_used(demo_run)
    first = words_to_pair(accepted_inventory)[0]
    assert (first.lemma, first.method, first.rank) == (best.adjective, "sparse", 1)
    assert max(first.distinctions().values()) == pytest.approx(best.confidence, abs=0.005)


def test_a_merged_run_appraises_only_its_own_senses(demo_run, inventory_of):
    inventory = inventory_of("nehéz : nehéz, terhes\nsors, teher\n")
    assert inventory.adjectives.get().appraisal.rank is None
    merge_run(inventory=inventory, run=demo_run)
    row = inventory.adjectives.get(lemma="nehéz")
    confidences = row.appraisal.confidences_among(row.entry.senses)
    assert_pairs_are_the_runs("nehéz", row.entry.senses[1:], confidences, demo_run)


@pytest.mark.parametrize(("confidence", "surer"), [(0.001, "first"), (1, "later")])
def test_the_surer_of_two_runs_gives_the_rank(demo_inventory, add_run, confidence, surer):
    row, later = demo_inventory.adjectives.first(), add_run("later")
    own = later.candidates.filter(adjective=row.lemma)
    own.update(confidence=confidence, rank=99, nouns=["új", "más"], class_numbers=[0, 0])
    merge_run(inventory=demo_inventory, run=later)
    merged = demo_inventory.adjectives.first()
    assert (merged.lemma, merged.run.name, merged.version) == (row.lemma, surer, 1)
    assert merged.appraisal.rank == {"first": 1, "later": 99}[surer]


def test_the_page_shows_rank_rivals_and_classes(linguist, client_of, demo_inventory):
    row = demo_inventory.adjectives.first()
    response = client_of(linguist).get(row.get_absolute_url())
    assert f"No. 1 · confidence {row.appraisal.confidence:.2f}" in response.text
    for card in response.context["board"].cards:
        assert card.nearest[1] == min(p[2] for p in row.appraisal.pairs if card.sense.id in p[:2])
        shown = [
            noun.word for nouns in [*(r.nouns for r in card.rows), card.loose] for noun in nouns
        ]
        assert sorted(shown) == sorted(card.sense.nouns)


def test_a_confidence_lasts_as_long_as_its_senses(linguist, client_of, accepted_inventory):
    row, client = accepted_inventory.adjectives.get(lemma="hideg"), client_of(linguist)

    def where_it_shows():
        (accepted,) = accepted_adjectives(accepted_inventory, ["hideg"])
        return [
            bool(accepted.confidences),
            "· confidence" in client.get(row.get_absolute_url()).text,
            f"{row.appraisal.confidence:.2f}</td>"
            in client.get(accepted_inventory.get_absolute_url(), {"search": "hideg"}).text,
        ]

    edit(row, DescribeSense(1, "a gloss"))
    assert all(where_it_shows())
    edit(row, SortNouns(row.entry.sense(1).nouns[:1], 2))
    assert not any(where_it_shows())
    for suffix in ("json", "xlsx"):
        file = ContentFile(export(accepted_inventory, suffix), f"copy.{suffix}")
        copy = import_inventory(name=suffix, file=file).adjectives.get(lemma="hideg")
        assert copy.current_appraisal.pairs == ()
    undo(adjective=row, version=2, user=None)
    assert all(where_it_shows())
