"""The side doors by which an answer or a presupposed label could reach the wrong person."""

import pytest

from annotation.adjudication.services import decide
from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.campaigns import configure
from annotation.pairs.services.ceilings import make_ceiling_campaign
from huwic_base.errors import Refused
from huwic_base.jobs.models import Job
from tests.fixtures.campaigns import answer_all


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


def test_a_ceiling_campaign_does_not_show_final_labels_to_a_linguist_who_annotates(
    released, linguist
):
    release = released(linguist)
    with pytest.raises(Refused, match="linguist annotates"):
        make_ceiling_campaign(release, name="fresh")
    assert Campaign.objects.count() == 1
    configure(release.campaign, state="closed")
    assert make_ceiling_campaign(release, name="fresh").size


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
