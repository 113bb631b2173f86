"""What deleting refuses, what outlasts it, and what those see who were using the thing."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.origins import credited_origin
from annotation.campaigns.services.campaigns import configure, delete_campaign
from annotation.core.pairs.recipe import Recipe, TopUp
from annotation.pairs.selectors.sources import pair_sources_of
from annotation.pairs.services.drawing import launch_generation, launch_top_up
from annotation.releases.services.releases import launch_release
from huwic_base.deleting import delete_unless_used
from huwic_base.errors import HuwicError, NotFound, Refused
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import cancel
from huwic_base.models import NamedQuerySet
from huwic_base.races import explained
from induction.corpus.models import Corpus
from induction.corpus.services import set_credit
from induction.review.selectors.inventories import contributing_runs
from induction.review.services.bulk import undo_batch
from induction.review.services.inventories import delete_inventory
from induction.review.services.merging import merge_run
from induction.runs.services.launching import launch_run
from tests.fixtures.runs import DEMO_PARAMETERS


def refused(thing, users):
    with pytest.raises(Refused, match=re.escape(f"depend on it: {users}.")):
        delete_unless_used(thing)


def namesake_of(corpus, licence):
    """A new corpus of the same name and text, in place of one that earlier versions let go."""
    corpus.runs.all().delete()
    Corpus.objects.filter(pk=corpus.pk).delete()
    corpus.pk, corpus.licence, corpus._state.adding = None, licence, True
    corpus.save()
    return corpus


def licences_of(campaign):
    campaign.refresh_from_db()
    return [credit.licence for credit in credited_origin(campaign).corpora]


def test_an_inventory_holds_its_corpus_and_vectors(demo_inventory, demo_run, demo_vectors):
    demo_inventory.vectors = demo_vectors
    demo_inventory.save()
    delete_unless_used(demo_run)
    refused(demo_run.corpus, "inventory “senses”")
    refused(demo_vectors, "inventory “senses”")


def test_a_job_holds_what_it_uses_until_it_ends(demo_corpus, demo_vectors):
    job = launch_run(name="a", corpus=demo_corpus, vectors=demo_vectors, parameters={}, user=None)
    refused(demo_corpus, "job “Run “a””")
    refused(demo_vectors, "job “Run “a””")
    cancel(job)
    delete_unless_used(demo_corpus)
    assert not Corpus.objects.exists()


def test_a_campaign_and_an_inventory_wait_for_their_jobs(
    accepted_inventory, demo_corpus, make_campaign, client_of, admin
):
    launch_release(make_campaign(), user=None)
    launch_generation(
        name="new",
        inventories=[accepted_inventory],
        corpora=[demo_corpus],
        recipe=Recipe(),
        user=None,
    )
    for address, job in {
        "campaigns/pilot": "Releasing pilot",
        "inventories/accepted": "Drawing pairs for new",
    }.items():
        reply = client_of(admin).delete(f"/api/v1/{address}/")
        assert (reply.status_code, job in reply.json()["detail"]) == (409, True)


def test_a_campaign_holds_its_sources_until_it_closes_and_keeps_their_last_credit(
    generate, accepted_inventory, demo_run, anna, bela
):
    campaign, corpus = generate(), demo_run.corpus
    delete_unless_used(demo_run)
    refused(accepted_inventory, "campaign “drawn”")
    refused(corpus, "campaign “drawn”, inventory “accepted”")

    configure(campaign, state="open", annotators=[anna, bela])
    configure(campaign, state="closed")
    set_credit(corpus, licence="CC BY")
    delete_inventory(inventory=accepted_inventory, confirmation="accepted")
    delete_unless_used(corpus)
    assert licences_of(campaign) == ["CC BY"]


def test_a_sample_holds_its_corpus(draw_sample, demo_corpus):
    draw_sample()
    refused(demo_corpus, "campaign “sample”")


def test_a_campaign_takes_no_namesake_for_its_corpus(generate, demo_corpus):
    set_credit(demo_corpus, licence="CC0")
    campaign = generate()
    namesake_of(demo_corpus, "CC BY-NC")
    with pytest.raises(Refused, match="drawn from “demo”, which has been deleted"):
        launch_top_up(campaign, TopUp(label="same"), user=None)
    assert licences_of(campaign) == ["CC0"]


@pytest.mark.parametrize(("topped_up", "licences"), [(False, ["CC0"]), (True, ["CC0", "CC BY-NC"])])
def test_the_upgrade_credits_a_namesake_only_if_it_was_drawn_from(
    generate, demo_corpus, topped_up, licences
):
    set_credit(demo_corpus, licence="CC0")
    campaign, namesake = generate(), namesake_of(demo_corpus, "CC BY-NC")
    if topped_up:
        Job.objects.filter(kind="generate_pairs").update(
            kind="top_up_pairs", arguments={"campaign": "drawn"}, ended_at=namesake.created_at
        )
    import_module("annotation.migrations.0006_link_sources").link_campaigns(apps, None)
    assert licences_of(campaign) == licences
    with pytest.raises(Refused, match="has been deleted"):
        pair_sources_of(campaign)


def test_an_inventory_tells_how_its_deleted_runs_were_made(
    accepted_inventory, demo_run, add_run, generate
):
    accepted_inventory.adjectives.last().delete()
    merge_run(inventory=accepted_inventory, run=add_run("undone"))
    assert [run.name for run in contributing_runs(accepted_inventory)] == ["first", "undone"]
    undo_batch(
        inventory=accepted_inventory, batch_id=accepted_inventory.batches.get().pk, user=None
    )
    delete_unless_used(demo_run)
    origin = generate().origin
    [run] = origin.runs
    assert (
        run.parameters.items() >= {"method": "sparse", "corpus": "demo", **DEMO_PARAMETERS}.items()
    )
    assert ("Run first: ambiguous", demo_run.figures["ambiguous"]) in origin.funnel


def test_a_job_does_not_open_a_namesake_of_its_result(demo_run, add_run, client_of, admin):
    client, address = client_of(admin), Job.objects.get(kind="induce").get_absolute_url()
    assert "Open the result" in client.get(address).text
    delete_unless_used(demo_run)
    add_run("first")
    for headers in ({}, {"HX-Request": "true"}):
        page = client.get(address, headers=headers).text
        assert "has been deleted" in page
        assert "Open the result" not in page


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("method", "address", "body"),
    [
        ("get", "/api/v1/runs/first/graph/", None),
        ("delete", "/api/v1/runs/first/", None),
        ("post", "/inventories/senses/adjectives/", {"lemma": "új"}),
        ("patch", "/api/v1/campaigns/pilot/", {"overlap": 1}),
        ("post", "/api/v1/campaigns/pilot/releases/", {"formats": ["jsonl"]}),
        ("post", "/campaigns/pilot/delete/", {}),
    ],
)
def test_a_request_whose_thing_goes_just_after_it_was_found(
    demo_inventory, make_campaign, client_of, admin, monkeypatch, method, address, body
):
    make_campaign()
    named = NamedQuerySet.named

    def found_and_deleted(rows, name):
        found = named(rows, name)
        type(found).objects.filter(pk=found.pk).delete()
        return found

    monkeypatch.setattr(NamedQuerySet, "named", found_and_deleted)
    assert getattr(client_of(admin), method)(address, body).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_writing_to_a_deleted_campaign_is_explained_and_other_faults_are_not(make_campaign):
    stale = make_campaign()
    delete_campaign(Campaign.objects.get())
    for write, expected in (
        (lambda: stale.guidelines.create(version=1, text="Late."), Refused),
        (lambda: stale.save(update_fields=["size"]), NotFound),
        (lambda: stale.guidelines.create(version=-1), Exception),
    ):
        with pytest.raises(Exception) as raised:  # noqa: PT011
            write()
        error = explained(raised.value)
        assert isinstance(error, expected)
        assert isinstance(error, HuwicError) == (expected is not Exception)
