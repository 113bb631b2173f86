"""The side doors by which an answer or a presupposed label could reach the wrong person."""

from functools import partial

import pytest

from annotation.adjudication.services import decide
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.campaigns import configure
from annotation.campaigns.services.items import add_items, set_purpose
from annotation.core.campaigns.items import ItemDraft, UsageDraft
from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.pairs.services.drafts import drop_item
from huwic_base.jobs.models import Job
from tests.fixtures.campaigns import answer_all, pair_draft


@pytest.fixture
def released(open_campaign, bela, release):
    """A release of a campaign that is still open, in which all agree."""

    def make(annotator, **people):
        campaign = open_campaign(20, annotators=[annotator, bela], **people)
        for person in (annotator, bela):
            answer_all(person, campaign, lambda item: item.presupposed)
        return release(campaign, "jsonl", "superglue", split=(0, 0, 100))

    return make


def test_an_adjudicator_sees_no_presupposed_label_until_the_last_dispute_is_decided(
    open_campaign, anna, bela, linguist, client_of
):
    campaign = open_campaign(1, adjudicators=[linguist])
    answer_all(anna, campaign, "same"), answer_all(bela, campaign, "different")
    configure(campaign, state="closed")
    item, client = campaign.items.get(), client_of(linguist)
    doors = ["/api/v1/campaigns/pilot/items/", item.get_absolute_url()]

    assert [client.get(door).status_code for door in doors] == [403, 403]
    decide(access_in(linguist, campaign), item, label="same")
    assert [client.get(door).status_code for door in doors] == [200, 200]


@pytest.mark.parametrize("root", ["/", "/api/v1/"])
def test_an_admin_who_adjudicates_downloads_no_presupposed_labels(
    released, anna, admin, client_of, root
):
    campaign = released(anna, adjudicators=[admin]).campaign

    def status(file):
        reply = client_of(admin).get(f"{root}campaigns/pilot/releases/1/formats/{file}")
        reply.getvalue()  # which closes a download's file
        return reply.status_code

    assert [status("jsonl/items.jsonl"), status("jsonl.zip")] == [403, 403]
    assert status("superglue/test.jsonl") == 200
    configure(campaign, state="closed")
    assert status("jsonl/items.jsonl") == 200


def statuses(client, campaign):
    """Of the ways to a campaign's presupposed labels."""
    item = campaign.items.first()
    doors = [f"{root}campaigns/{campaign}/items/" for root in ("/", "/api/v1/")]
    return {client.get(door).status_code for door in (*doors, item.get_absolute_url())}


@pytest.mark.parametrize("duty", ["annotators", "adjudicators"])
def test_pairs_that_are_drawn_again_stay_hidden(generate, linguist, anna, bela, client_of, duty):
    draw = partial(generate, reuse_sentences=True)
    earlier, campaign, client = draw("earlier"), draw(), client_of(linguist)
    configure(campaign, state="open", **{"annotators": [anna, bela], duty: [linguist]}, overlap=1)
    twins = [earlier, draw("again"), draw("reshuffled", seed=5)]
    assert [statuses(client, twin) for twin in twins] == [{403}] * 3
    assert "in “drawn”, which has some of the same" in client.get("/campaigns/again/").text
    configure(campaign, state="closed")
    assert [statuses(client, twin) for twin in twins] == [{200}] * 3


def test_a_campaign_is_hidden_for_just_as_long_as_it_shares_a_usage(
    open_campaign, campaign_of, linguist, anna, client_of
):
    open_campaign(1, annotators=[anna, linguist])
    other, client = campaign_of([pair_draft(0, lemma="ez"), pair_draft(5)]), client_of(linguist)
    assert statuses(client, other) == {200}
    tokenised = UsageDraft("Ez egy szép ház 0 .", 7, 11)
    add_items(other, [ItemDraft("szép0", (tokenised, pair_draft(9).usages[0]))])
    assert statuses(client, other) == {403}
    drop_item(other.items.last())
    assert statuses(client, other) == {200}


def test_training_does_not_tell_the_label_of_an_item_that_is_asked_elsewhere(
    open_campaign, make_campaign, anna, bela, judge
):
    open_campaign(1)
    twin = make_campaign(3, "twin")
    for item in twin.items.filter(lemma__in=["szép0", "szép1"]):
        set_purpose(item, purpose="training", expected=item.presupposed)
    configure(twin, state="open", annotators=[anna, judge])

    def trained_on(person):
        return {each.item.lemma for each in answer_all(person, twin) if each.kind == "training"}

    assert (trained_on(anna), trained_on(judge)) == ({"szép1"}, {"szép0", "szép1"})


def test_a_ceiling_shows_a_releases_labels_only_to_admins_who_do_not_annotate_them(
    released, anna, linguist, admin, client_of
):
    release = released(anna, adjudicators=[admin])
    ceiling = make_ceiling_campaign(release, name="fresh")
    assert statuses(client_of(linguist), ceiling) == {403}
    assert statuses(client_of(admin), ceiling) == {200}
    configure(release.campaign, annotators=[anna, admin])
    assert statuses(client_of(admin), ceiling) == {403}


def test_an_admin_who_annotates_a_ceiling_cannot_look_its_labels_up(
    released, anna, admin, client_of
):
    release, client = released(anna), client_of(admin)
    configure(release.campaign, state="closed")
    configure(make_ceiling_campaign(release, name="fresh"), annotators=[admin])
    assert statuses(client, release.campaign) == {403}
    for door in ("agreement/", "releases/1/", "releases/1/formats/superglue/test.jsonl"):
        assert client.get(f"/api/v1/campaigns/pilot/{door}").status_code == 403


def test_an_admin_who_annotates_reads_no_results_in_the_log_of_a_job(
    released, admin, add_person, client_of
):
    campaign = released(admin).campaign
    client, job = client_of(admin), Job.objects.get()
    doors = [job.get_absolute_url(), f"/api/v1/jobs/{job.pk}/"]

    assert [client.get(door).status_code for door in doors] == [404, 404]
    assert client.get("/api/v1/jobs/").json()["results"] == []
    assert client_of(add_person("other", "admin")).get(doors[1]).status_code == 200
    configure(campaign, state="closed")
    assert [client.get(door).status_code for door in doors] == [200, 200]
