from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from annotation.core.campaigns.origins import Ceiling

ANSWERS = {"anna": "SSDD" * 20, "bela": "SDDD" * 20, "dora": "S..?" * 20}
PRESUPPOSED = "SSDS" * 20


@pytest.fixture
def text_of(client_of, admin):
    def get(route="campaign-agreement", *arguments, user=admin, name="pilot"):
        response = client_of(user).get(reverse(route, args=[name, *arguments]))
        assert response.status_code == 200
        return response.content.decode()

    return get


@pytest.mark.parametrize("answers", [ANSWERS, {"anna": "S.", "bela": ".?"}, {}])
def test_every_table_and_plot_answers_however_little_there_is(answers, answered_campaign, text_of):
    answered_campaign(answers, PRESUPPOSED)
    assert ("No shared items" in text_of()) == (answers is not ANSWERS)
    for part in ("pair", "lemma", "distinction", "time"):
        assert ("<table" in text_of("campaign-agreement-by", part)) == (answers is ANSWERS)
    for part in ("annotator", "lemma", "distinction", "time"):
        assert '"results"' in text_of("api-campaign-agreement-by", part)
    for part in ("pair", "lemma", "time", "confirmed"):
        assert ElementTree.fromstring(text_of("campaign-agreement-plot", part)).tag.endswith("svg")
    assert '"bands"' in text_of("api-campaign-agreement-labels")


def test_undefined_figures_give_their_reason(answered_campaign, text_of):
    answered_campaign({"anna": "S" * 20, "bela": "S" * 20})
    page = text_of()
    assert "100.0%" in page
    assert "<td>All answers are the same label" in page


def test_the_page_states_the_rule_for_uneven_answers(answered_campaign, text_of):
    answered_campaign({"a": "SDSSD", "b": "SDD.D", "c": "....D"})
    assert "Items used: 4, with 2–3 labels each. Left out: 1." in text_of()


def test_an_adjudicator_sees_nothing_presupposed_until_it_is_closed_and_decided(
    answered_campaign, text_of, linguist
):
    campaign = answered_campaign(ANSWERS, PRESUPPOSED, origin=Ceiling(ceiling_of="v1"))
    campaign.members.create(user=linguist, number=9, adjudicates=True)

    def leaks():
        shown = text_of(user=linguist) + text_of("api-campaign-agreement-labels", user=linguist)
        return [sign in shown for sign in ("kés | hang", "resupposed", "English WiC")]

    assert not any(leaks())
    campaign.state = "closed"
    campaign.save()
    assert not any(leaks())
    campaign.items.filter(resolution="disputed").update(resolution="dropped")
    assert all(leaks())


def test_only_a_ceiling_campaign_is_set_beside_english_wic(answered_campaign, text_of):
    answered_campaign(ANSWERS, PRESUPPOSED)
    answered_campaign(ANSWERS, PRESUPPOSED, name="fresh", origin=Ceiling(ceiling_of="v1"))
    assert "English WiC" not in text_of()
    assert "English WiC" in text_of(name="fresh")
    assert "66.7%" in text_of(name="fresh")


def test_hidden_names_stay_hidden(answered_campaign, text_of):
    answered_campaign(ANSWERS, hide_names=True)
    for shown in (
        text_of(),
        text_of("api-campaign-agreement"),
        text_of("campaign-agreement-plot", "pair"),
    ):
        assert "Annotator 2" in shown
        assert "bela" not in shown


def test_the_number_of_queries_is_flat(answered_campaign, text_of):
    answered_campaign({"anna": "SD", "bela": "SS"}, "SD", name="small")
    answered_campaign(ANSWERS, PRESUPPOSED, lambda number: {"lemma": f"szó{number % 20}"})

    def queries(name):
        with CaptureQueriesContext(connection) as captured:
            text_of(name=name)
        return len(captured)

    assert queries("small") == queries("pilot")


def test_the_overview_sums_up_for_those_who_may_see_results(answered_campaign, text_of):
    campaign = answered_campaign({"anna": "SSDD", "bela": "SDDD"})
    signs = ("75.0%", "0.50", "éles", "1 of 4")
    to_admin = text_of("campaign-results")
    to_annotator = text_of("campaign-detail", user=campaign.members.first().user)
    assert all(sign in to_admin and sign not in to_annotator for sign in signs)


def test_a_plot_shows_in_the_browser_and_downloads(answered_campaign, page_of, admin):
    answered_campaign(ANSWERS, PRESUPPOSED)
    page = page_of(admin)
    page.goto(reverse("campaign-agreement", args=["pilot"]))
    plot = page.locator("img.plot")
    plot.scroll_into_view_if_needed()
    expect(plot).to_have_js_property("naturalWidth", 672, timeout=30_000)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the plot").first.click()
    assert download.value.suggested_filename == "pilot-agreement-pair.svg"
