"""Each page says what comes next, to those who may know it."""

import pytest
from playwright.sync_api import expect

from annotation.adjudication.services import comment, decide
from annotation.campaigns.models import Item
from annotation.campaigns.selectors.access import access_in
from annotation.campaigns.services.items import set_purpose
from huwic_base.jobs.models import Job
from tests.fixtures.campaigns import answer_all
from tests.fixtures.pairs import settled_drafts


@pytest.fixture
def read(client_of):
    return lambda user, address: client_of(user).get(address).text


def test_an_admin_is_led_from_a_draft_to_a_release(
    make_campaign, open_campaign, admin, linguist, anna, bela, judge, read
):
    draft = make_campaign(1, "early")
    assert "Choose people and open" in read(admin, draft.get_absolute_url())
    assert "Prepare it" in read(linguist, "/")
    campaign = open_campaign(1)
    answer_all(anna, campaign, "same")
    assert "Answers so far: 1 of 2." in read(admin, "/")
    answer_all(bela, campaign, "different")
    assert "Items that await adjudication: 1." in read(admin, "/")
    assert "adjudication" not in read(linguist, "/")
    decide(access_in(judge, campaign), campaign.items.get(), label="same")
    assert "Make a release" in read(admin, campaign.get_absolute_url())


def test_an_admin_who_annotates_learns_nothing_of_disputes(open_campaign, admin, anna, read):
    campaign = open_campaign(1, annotators=[admin, anna])
    answer_all(admin, campaign, "same")
    answer_all(anna, campaign, "different")
    pages = read(admin, "/") + read(admin, campaign.get_absolute_url())
    assert "await" not in pages.lower()


def test_imported_final_labels_call_for_no_annotators(campaign_of, admin, read):
    page = read(admin, campaign_of(settled_drafts(range(2))).get_absolute_url())
    assert "nobody needs to annotate" in page
    assert "Choose people and open" not in page


def test_a_new_admin_begins_with_a_corpus(admin, client_of):
    steps = client_of(admin).get("/").context["steps"]
    assert [step.title for step in steps if step.url] == ["Corpus"]


def test_a_question_stops_asking_once_it_is_answered(open_campaign, anna, bela, judge, read):
    campaign = open_campaign(1)
    answer_all(anna, campaign, "same")
    answer_all(bela, campaign, "different")
    item = campaign.items.get()
    comment(access_in(judge, campaign), item, text="Why?")
    comment(access_in(anna, campaign), item, text="Because.")
    assert "You have given your view" in read(anna, "/")
    assert "asks for your view" in read(bela, "/")


def test_only_those_who_see_results_can_filter_by_them(
    open_campaign, admin, linguist, anna, bela, client_of
):
    campaign = open_campaign(3)
    gold, disputed, _agreed = campaign.items.all()
    set_purpose(gold, purpose="gold", expected="same")
    answer_all(anna, campaign, "same")
    answer_all(bela, campaign, lambda item: "different" if item == disputed else "same")

    def shown(user, only):
        return list(client_of(user).get("/campaigns/pilot/items/", {"only": only}).context["page"])

    assert shown(admin, "disputed") == [disputed]
    assert shown(linguist, "gold") == [gold]
    assert shown(linguist, "disputed") == list(Item.objects.all())
    assert "Unanimous" not in client_of(linguist).get("/campaigns/pilot/items/").text


def test_a_page_below_a_tab_marks_it(make_campaign, admin, read):
    page = read(admin, make_campaign(1).items.get().get_absolute_url())
    assert 'aria-current="page">Items<' in page
    assert 'aria-current="page">Campaigns<' in page


def test_words_are_added_with_the_plan_of_the_first_draw(
    draw_sample, linguist, client_of, finish_job
):
    campaign, client = draw_sample(), client_of(linguist)
    shown = client.get("/campaigns/sample/words/add/")
    assert 'value="víz.n"' not in shown.text
    client.post(
        "/campaigns/sample/words/add/", {**shown.context["form"].initial, "ticked": "friss.a"}
    )
    finish_job(Job.objects.get(kind="add_words"))
    assert campaign.words.get(lemma="friss").sample_items.count() == 6


def test_a_closed_campaign_offers_only_what_can_still_change(open_campaign, admin, anna, client_of):
    campaign, client = open_campaign(1), client_of(admin)
    answer_all(anna, campaign)
    client.post("/campaigns/pilot/state/", {"state": "closed"})
    assert "Delete the campaign" not in client.get("/campaigns/pilot/settings/").text
    client.post("/campaigns/pilot/settings/", {"annotators": anna.pk, "adjudicators": admin.pk})
    assert campaign.members.get(adjudicates=True).user == admin


def test_the_overview_fetches_its_results(
    transactional_db, open_campaign, anna, bela, admin, page_of
):
    campaign = open_campaign()
    for person in (anna, bela):
        answer_all(person, campaign, lambda item: item.presupposed)
    page = page_of(admin)
    page.goto(campaign.get_absolute_url())
    expect(page.get_by_text("Observed agreement")).to_be_visible()
    expect(page.get_by_text("What a release would hold now")).to_be_visible()
