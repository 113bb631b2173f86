"""Changes that rewrite a large campaign's slots are jobs, and nobody waits for long work."""

import pytest
from django.db import connection, transaction

from annotation.campaigns.models import Campaign
from annotation.campaigns.services import campaigns, launching, locks, slots
from annotation.campaigns.services.items import add_items
from huwic_base.errors import Cancelled
from huwic_base.jobs.models import Job
from huwic_base.progress import Progress
from huwic_base.web.lock_waits import limit_lock_waits
from tests.fixtures.campaigns import answer_all, answer_next, pair_draft, take
from tests.fixtures.locks import held_elsewhere

URL = "/api/v1/campaigns/pilot/"


@pytest.fixture(autouse=True)
def six_items_are_many(monkeypatch):
    monkeypatch.setattr(launching, "QUICK_ITEMS", 5)
    monkeypatch.setattr(slots, "BATCH", 4)


@pytest.fixture
def client(client_of, admin):
    return client_of(admin)


def test_opening_is_a_job_that_keeps_whoever_joins_meanwhile(
    client, make_campaign, anna, bela, judge, finish_job
):
    campaign = make_campaign()
    accepted = client.patch(URL, {"state": "open", "annotators": ["bela", "anna"]}, "json")
    assert accepted.status_code == 202
    assert (client.get(URL).json()["state"], campaign.members.count()) == ("draft", 0)
    for page in ("/campaigns/pilot/", "/campaigns/pilot/settings/"):
        assert "Sharing out the work of pilot" in client.get(page).text
    assert client.patch(URL, {"overlap": 1}, "json").status_code == 409
    campaigns.join(campaign, judge, adjudicates=False)

    assert finish_job(Job.objects.get()) == {"name": "pilot", "state": "open"}
    opened = client.get(URL).json()
    assert (opened["annotators"], opened["answers_wanted"]) == (["judge", "bela", "anna"], 12)


def test_lowering_the_overlap_settles_every_item(client, open_campaign, anna, finish_job):
    campaign = open_campaign(gold_percent=0)
    answer_all(anna, campaign)
    assert client.patch(URL, {"overlap": 1}, "json").status_code == 202
    finish_job(Job.objects.get())
    assert campaign.assignments.count() == campaign.items.filter(final_label="same").count() == 6


def test_what_is_quick_or_wrong_is_answered_at_once(client, open_campaign, make_campaign):
    open_campaign(), open_campaign(5, "small"), make_campaign(name="draft")
    assert client.patch(URL, {"state": "paused", "overlap": 2}, "json").json()["state"] == "paused"
    small = client.patch("/api/v1/campaigns/small/", {"overlap": 1}, "json")
    assert small.json()["answers_wanted"] == 5
    refused = client.patch("/api/v1/campaigns/draft/", {"state": "open"}, "json")
    assert (refused.status_code, refused.json()["field"]) == (400, "annotators")
    assert not Job.objects.exists()


def test_a_command_does_the_job_itself(huwic, open_campaign):
    open_campaign()
    assert huwic("campaign", "open", "pilot", "--overlap", 1, "--json")["answers_wanted"] == 6
    assert Job.objects.get().state == "done"


def test_a_change_that_is_cancelled_halfway_leaves_nothing(open_campaign):
    class CancelledAfterABatch(Progress):
        def advance(self, amount=1):
            raise Cancelled

    campaign = open_campaign()
    with pytest.raises(Cancelled):
        campaigns.configure(campaign, overlap=1, progress=CancelledAfterABatch())
    assert (Campaign.objects.get().overlap, campaign.assignments.count()) == (2, 12)


@pytest.mark.django_db(transaction=True)
def test_only_its_own_annotators_are_turned_away_during_a_rewrite(open_campaign, anna, client_of):
    campaign, other = open_campaign(), open_campaign(name="other")
    client, answer = client_of(anna), f"/api/v1/assignments/{take(anna, campaign).pk}/answer/"

    def statuses():
        replies = client.post(f"{URL}next/"), client.put(answer, {"label": "same"}, "json")
        return [reply.status_code for reply in replies]

    with held_elsewhere(lambda: locks.lock_campaign(campaign, for_long=True)):
        assert statuses() == [503, 503]
        assert answer_next(anna, other).label == "same"
    assert statuses() == [200, 200]


@pytest.mark.django_db(transaction=True)
def test_annotators_go_on_while_items_are_added(open_campaign, anna):
    campaign = open_campaign()
    with held_elsewhere(lambda: add_items(campaign, [pair_draft(7)])), transaction.atomic():
        limit_lock_waits(connection)  # so that waiting fails the test
        assert len(answer_all(anna, campaign)) == 6
        transaction.set_rollback(True)


def test_deleting_is_a_job_unless_it_is_refused(
    client, open_campaign, make_campaign, anna, finish_job, monkeypatch
):
    monkeypatch.setattr(launching, "QUICK_DELETED_ITEMS", 5)
    answer_next(anna, open_campaign())
    assert (client.delete(URL).status_code, Job.objects.count()) == (409, 0)
    unused = make_campaign(6, "unused")
    assert client.delete("/api/v1/campaigns/unused/").status_code == 202
    assert unused.items.count() == 6
    assert finish_job(Job.objects.get()) == {"name": "unused"}
    assert [each.name for each in Campaign.objects.all()] == ["pilot"]
