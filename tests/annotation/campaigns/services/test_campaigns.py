import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from annotation.campaigns.models import Campaign, Item
from annotation.campaigns.selectors.progress import warnings_about
from annotation.campaigns.services.campaigns import (
    configure,
    delete_campaign,
    publish_guidelines,
)
from huwic_base.errors import BadInput, HuwicError, NotFound, Refused
from tests.fixtures.campaigns import answer_all, answer_next, take


def test_open_pause_and_close_from_the_command_line(huwic, make_campaign, anna, bela, judge):
    make_campaign()
    people = ["--annotator", "anna", "--annotator", "Bela", "--adjudicator", "judge"]
    opened = huwic("campaign", "open", "pilot", *people, "--json")
    assert (opened["state"], opened["answers_wanted"]) == ("open", 12)
    assert huwic("campaign", "pause", "pilot", "--json")["state"] == "paused"
    assert huwic("campaign", "open", "pilot", "--overlap", 1, "--json")["answers_wanted"] == 6
    assert "closed" in huwic("campaign", "close", "pilot")
    with pytest.raises(Refused, match="stays closed"):
        huwic("campaign", "open", "pilot")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--annotator anna --adjudicator judge", "has 1 to annotate"),
        ("--annotator anna --annotator anna --adjudicator judge", "has 1 to annotate"),
        ("--annotator anna --annotator bela --adjudicator anna", "Name a further person"),
        ("--annotator anna --annotator nobody", "no user named “nobody”"),
        ("--annotator anna --overlap 0", "from 1 to 10"),
    ],
)
def test_a_refused_opening_leaves_nothing(
    huwic, make_campaign, anna, bela, judge, arguments, cause
):
    campaign = make_campaign()
    with pytest.raises(HuwicError, match=cause):
        huwic("campaign", "open", "pilot", *arguments.split())
    campaign.refresh_from_db()
    assert (campaign.state, campaign.overlap, campaign.members.count()) == ("draft", 2, 0)


def test_opening_warns_of_annotators_who_see_inventories(
    client_of, admin, make_campaign, anna, linguist
):
    make_campaign()
    change = {"state": "open", "annotators": ["anna", "linguist"]}
    reply = client_of(admin).patch("/api/v1/campaigns/pilot/", change, format="json").json()
    assert reply["answers_wanted"] == 12
    assert "look the presupposed senses up: linguist" in reply["warnings"][0]
    assert "Nobody adjudicates" in reply["warnings"][1]


def test_the_presupposed_label_breaks_ties_where_the_campaign_says_so(open_campaign, anna, bela):
    campaign = open_campaign()
    answer_all(anna, campaign, "same"), answer_all(bela, campaign, "different")
    configure(campaign, tie_break="presupposed")
    for item in campaign.items.all():
        assert (item.resolution, item.final_label) == ("tie_break", item.presupposed)


def test_the_scale_is_fixed_by_the_first_answer(open_campaign, anna):
    campaign = open_campaign(scale="durel")
    with pytest.raises(BadInput, match="Choose from: 1, 2, 3, 4, undecided, bad"):
        answer_next(anna, campaign, "same")
    answer_next(anna, campaign, "3")
    with pytest.raises(BadInput, match="scale cannot change"):
        configure(campaign, scale="binary")


@pytest.mark.parametrize(
    ("items", "interface", "start"),
    [("hu", "en", "Olvassa el"), ("en", "hu", "Read both"), ("de", "hu", "Read both")],
)
def test_suggested_guidelines_follow_the_items_language(
    make_campaign, anna, items, interface, start
):
    campaign = make_campaign(2, "pilot")
    campaign.language = items
    campaign.save()
    with translation.override(interface):
        configure(campaign, state="open", annotators=[anna], overlap=1)
    assert campaign.guidelines.get().text.startswith(start)


def test_answers_record_the_guidelines_that_were_on_screen(open_campaign, anna, admin):
    campaign = open_campaign(criterion="dictionary")
    assert "A próba a szótár" in campaign.guidelines.get(version=1).text
    for _ in range(2):
        publish_guidelines(campaign, text="Be brief.\r\n", author=admin)
    assert campaign.guidelines.count() == 2
    assert answer_next(anna, campaign, guidelines_version=1).guidelines_version == 1
    assert answer_next(anna, campaign).guidelines_version == 2


def test_a_campaign_can_be_deleted_until_its_first_answer(open_campaign, anna):
    untouched, answered = open_campaign(name="untouched"), open_campaign(name="answered")
    take(anna, untouched), answer_next(anna, answered)
    delete_campaign(untouched)
    with pytest.raises(Refused, match="never deleted"):
        delete_campaign(answered)
    with pytest.raises(NotFound):
        Campaign.objects.named("untouched")
    assert (Item.objects.count(), answered.assignments.count()) == (6, 12)


def test_an_invited_newcomer_joins_the_campaign_once(client, client_of, admin, open_campaign):
    open_campaign()
    link = client_of(admin).post("/api/v1/campaigns/pilot/invitations/").json()["link"]
    client.post(link, {"name": "newcomer", "password": "a long enough one"})
    assert client.post("/api/v1/campaigns/pilot/next/").status_code == 200
    assert (
        client.post(link, {"name": "another", "password": "a long enough one"}).status_code == 404
    )


def test_a_change_sent_as_a_form_leaves_names_hidden(client_of, admin, open_campaign):
    open_campaign(hide_names=True)
    change = {"state": "paused"}
    reply = client_of(admin).patch("/api/v1/campaigns/pilot/", change, format="multipart").json()
    assert (reply["state"], reply["hide_names"]) == ("paused", True)


def test_no_warning_tells_an_annotating_admin_of_a_dispute(
    open_campaign, admin, anna, judge, client_of
):
    campaign, client = open_campaign(2, annotators=[admin, anna, judge]), client_of(admin)
    answer_all(judge, campaign, "same")
    answer_next(admin, campaign, "different")
    for address in ("/api/v1/campaigns/pilot/", "/campaigns/pilot/"):
        assert "Disputed items" not in client.get(address).text
    configure(campaign, state="closed")
    assert "Disputed items" in client.get("/campaigns/pilot/").text


def test_a_warning_counts_the_disputes_that_nobody_may_decide(open_campaign, anna, bela, judge):
    campaign = open_campaign(2, annotators=[anna, bela, judge])
    answer_all(judge, campaign, "same")
    assert warnings_about(campaign) == []
    answer_next(anna, campaign, "different")
    assert "answered by every adjudicator: 1" in warnings_about(campaign)[0]
    configure(campaign, state="closed")
    assert len(warnings_about(campaign)) == 1
    configure(campaign, adjudicators=[judge, bela])
    assert warnings_about(campaign) == []


def test_only_a_change_of_the_layout_reads_the_items(open_campaign, anna):
    campaign = open_campaign(4)
    with CaptureQueriesContext(connection) as queries:
        configure(campaign, state="paused", annotators=[anna], hide_names=True, overlap=2)
    assert not any("annotation_item" in query["sql"] for query in queries)
