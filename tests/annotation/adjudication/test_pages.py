"""The adjudicator's page, in a browser."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.adjudication.models import Comment, Decision
from tests.fixtures.campaigns import answer_all
from tests.fixtures.people import PASSWORD

READING_MS = 350


def test_a_slip_is_taken_back_and_a_question_decides_nothing(
    transactional_db, open_campaign, anna, bela, judge, page_of
):
    campaign = open_campaign(2)
    answer_all(anna, campaign, "same")
    answer_all(bela, campaign, "different")
    page = page_of(judge)
    page.goto(first := f"/items/{campaign.items.first().pk}/ruling/")

    def press(key):
        page.wait_for_timeout(READING_MS)
        with page.expect_navigation():
            page.keyboard.press(key)

    page.keyboard.type("nMy reason")
    page.keyboard.press("Escape")
    press("ArrowRight")
    press("ArrowRight")
    expect(page.locator("#note")).to_have_value("My reason")
    page.wait_for_timeout(READING_MS)
    page.get_by_label("Context").press("Enter")

    Session.objects.all().delete()
    press("2")
    page.get_by_label("Name").fill("judge")
    page.get_by_label("Password").fill(PASSWORD)
    press("Enter")
    expect(page.get_by_text("has not been saved yet")).to_be_visible()

    press("2")
    expect(page.get_by_role("status")).to_contain_text("Different senses")
    press("ArrowLeft")
    assert page.url.endswith(first)

    page.keyboard.type("qx or 2?")
    page.keyboard.press("Escape")
    press("q")
    assert Comment.objects.get().text == "x or 2?"
    assert Decision.objects.values_list("label", "note").get() == ("different", "My reason")

    page.keyboard.type("nWhy?")
    page.keyboard.press("Escape")
    press("q")
    expect(page.get_by_text("1 item under discussion still waits")).to_be_visible()
