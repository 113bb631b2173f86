"""The adjudicator's page, in a browser."""

from playwright.sync_api import expect

from annotation.adjudication.models import Comment, Decision
from tests.fixtures.campaigns import answer_all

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

    press("1")
    expect(page.get_by_role("status")).to_contain_text("Same sense")
    press("ArrowLeft")
    assert page.url.endswith(first)

    page.keyboard.type("qx or 2?")
    page.keyboard.press("Escape")
    press("q")
    assert Comment.objects.get().text == "x or 2?"
    assert Decision.objects.get().label == "same"
