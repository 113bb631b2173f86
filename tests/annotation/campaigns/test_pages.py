"""The annotator's page, in a browser."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation.campaigns.models import Assignment, Campaign, Item, ItemUsage
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.campaigns import configure, publish_guidelines
from annotation.campaigns.services.items import add_items, set_purpose
from annotation.core.campaigns.items import ItemDraft, UsageDraft
from tests.fixtures.browser import AnnotatingPage
from tests.fixtures.campaigns import answer_next
from tests.fixtures.people import PASSWORD

SAVE = "**/answer/"


@pytest.fixture
def campaign(transactional_db, open_campaign):
    return open_campaign(5)


@pytest.fixture
def annotating(campaign, page_of, anna):
    return AnnotatingPage(page_of(anna), campaign.name)


def saved():
    answers = Assignment.objects.answered().order_by("turn")
    return list(answers.values_list("label", "note"))


def test_one_key_an_answer_until_nothing_is_left(annotating):
    for done, key in enumerate(("1", "2", "u", "x", "Numpad1")):
        expect(annotating.page.get_by_text(f"about {5 - done} to go")).to_be_visible()
        annotating.answer(key)
    expect(annotating.page.get_by_text("Nothing is left for you")).to_be_visible()
    expect(annotating.page.locator("#left")).to_be_hidden()
    assert [label for label, _ in saved()] == ["same", "different", "undecided", "bad", "same"]
    assert all(answer.seconds > 0 for answer in Assignment.objects.answered())
    annotating.page.get_by_role("link", name="Go to the home page").click()
    annotating.page.get_by_role("link", name="Look back").click()
    expect(annotating.page.get_by_text("An earlier answer")).to_be_visible()


def test_keys_pressed_during_a_slow_save_take_their_turn(annotating):
    page, pending = annotating.page, []
    page.wait_for_load_state("networkidle")
    page.route(SAVE, lambda route: pending.append(route), times=1)
    first = annotating.shown()
    annotating.press("1")
    expect(page.locator("#save")).to_have_text("Saving…")
    assert annotating.shown() != first
    annotating.press("2")
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Different senses")
    pending.pop().continue_()
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    expect(page.locator("#answered")).to_have_text("2")
    assert saved() == [("same", ""), ("different", "")]


def test_a_held_key_answers_once(annotating):
    annotating.read()
    for _ in range(12):
        annotating.page.keyboard.down("1")
        annotating.page.wait_for_timeout(100)
    expect(annotating.page.locator("#save")).to_have_text("Saved")
    assert saved() == [("same", "")]


def test_typing_a_note_changes_only_the_note(annotating):
    annotating.answer("1")
    second = annotating.shown()
    for key in ("n", "1", "ArrowLeft", "x", "Enter"):
        annotating.press(key)
    assert annotating.shown() == second
    annotating.answer("2")
    assert saved() == [("same", ""), ("different", "x1")]


@pytest.mark.parametrize(
    ("event", "answers"),
    [
        ({"key": "&", "code": "Digit1"}, [("same", "")]),  # AZERTY
        ({"key": "End", "code": "Numpad1"}, [("same", "")]),  # Num Lock is off
        ({"key": "X", "code": "KeyX"}, [("bad", "")]),  # Caps Lock is on
        ({"key": "1", "code": "Digit1", "ctrlKey": True}, []),
        ({"key": "~", "code": "Digit1", "modifierAltGraph": True}, []),
    ],
)
def test_keyboard_layouts(annotating, event, answers):
    annotating.read()
    annotating.page.evaluate(
        "e => document.body.dispatchEvent(new KeyboardEvent('keydown', {...e, bubbles: true}))",
        event,
    )
    expect(annotating.page.locator("#save")).to_have_text("Saved" if answers else "")
    assert saved() == answers


@pytest.mark.parametrize("way_back", ["browser", "key"])
def test_going_back_changes_only_the_item_on_screen(annotating, way_back):
    annotating.answer("1")
    second = annotating.shown()
    annotating.answer("1")
    third = annotating.shown()
    if way_back == "browser":
        annotating.page.go_back()
    else:
        annotating.press("ArrowLeft")
    expect(annotating.item).to_have_attribute("data-id", second)
    expect(annotating.page.get_by_role("button", pressed=True)).to_contain_text("Same sense")
    annotating.press("2")
    expect(annotating.item).to_have_attribute("data-id", third)
    assert saved() == [("same", ""), ("different", "")]


def test_an_expired_login_loses_neither_label_nor_note(annotating):
    page = annotating.page
    annotating.press("n")
    page.keyboard.type("Hard one\n")
    Session.objects.all().delete()
    annotating.press("2")
    expect(page.locator("#save")).to_have_text("Not saved")
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Name").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")

    expect(page.locator("#answered")).to_have_text("1")
    assert saved() == [("different", "Hard one")]


def test_a_dropped_reply_is_not_shown_as_saved_and_doubles_nothing(annotating):
    page, first = annotating.page, annotating.shown()
    page.route(SAVE, lambda route: (route.fetch(), route.abort()), times=1)
    annotating.press("1")
    expect(page.locator("#save")).to_have_text("Not saved")
    expect(page.locator("#save")).to_have_text("Saved")
    expect(annotating.item).not_to_have_attribute("data-id", first)
    assert saved() == [("same", "")]


def test_notes_outlive_going_back_and_forth(annotating):
    page, note = annotating.page, annotating.page.locator("#note")
    first = annotating.shown()
    annotating.read()
    page.get_by_role("button", name="Same sense").click()
    expect(page.locator("#save")).to_have_text("Saved")
    expect(annotating.item).not_to_have_attribute("data-id", first)
    annotating.press("Space")  # must not press the button that was clicked
    page.keyboard.type("nnot sure\n")
    page.keyboard.press("ArrowLeft")
    expect(annotating.item).to_have_attribute("data-id", first)
    page.keyboard.type("non second thought")
    expect(page.locator("#save")).to_have_text("")
    page.get_by_role("button", name="Go on").click()
    expect(note).to_have_value("not sure")
    assert saved() == [("same", "on second thought")]
    page.reload()
    expect(note).to_have_value("not sure")


def test_a_second_tab_replaces_no_answer_unseen(annotating, anna):
    page, first = annotating.page, annotating.shown()
    record_answer(user=anna, assignment_id=int(first), label="same", note="there")
    page.keyboard.type("nhere\n")
    annotating.press("2")
    expect(page.locator("#refusals")).to_contain_text("Different senses here")
    expect(page.locator("#refusals")).to_contain_text("in another tab")
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Same sense")
    assert saved() == [("same", "there")]
    annotating.answer("2")
    expect(page.locator("#refusals")).to_be_empty()
    assert saved() == [("different", "there\nhere")]

    record_answer(user=anna, assignment_id=int(annotating.shown()), label="same")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#answered")).to_have_text("2")


def test_an_answer_outlives_a_fault_of_the_server_and_leaving_offline(annotating):
    page = annotating.page
    page.route(SAVE, lambda route: route.fulfill(status=500, body="<h1>Fault</h1>"), times=1)
    annotating.press("1")
    expect(page.get_by_text("The server ran into a fault")).to_be_visible()
    expect(page.locator("#save")).to_have_text("Not saved")
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#answered")).to_have_text("1")
    expect(annotating.item).to_be_visible()

    page.route(SAVE, lambda route: route.abort())
    annotating.press("2")
    expect(page.get_by_text("Your answer is kept in this browser")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    expect(page.get_by_text("An answer of yours is not saved yet")).to_be_visible()
    page.unroute(SAVE)
    page.reload()
    expect(page.get_by_text("You have answered 2.")).to_be_visible()
    assert saved() == [("same", ""), ("different", "")]


def test_changed_guidelines_open_and_a_frozen_answer_looks_final(campaign, page_of, anna):
    item = answer_next(anna, campaign, note="mine").item
    Item.objects.filter(pk=item.pk).update(resolution="discussed")
    publish_guidelines(campaign, text="Changed while you were away.", author=None)
    annotating = AnnotatingPage(page_of(anna), campaign.name)
    page = annotating.page
    expect(page.get_by_text("Changed while you were away.")).to_be_visible()

    publish_guidelines(campaign, text="Changed again.", author=None)
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_text("An adjudicator has taken this item up")).to_be_visible()
    expect(page.get_by_role("button", name="Different senses")).to_be_disabled()
    expect(page.locator("#note")).not_to_be_editable()
    page.get_by_role("link", name="Load the new ones").click()
    expect(page.get_by_text("Changed again.")).to_be_visible()


def test_an_item_that_went_to_someone_else_is_explained(annotating):
    first = annotating.shown()
    annotating.page.wait_for_load_state("networkidle")
    Assignment.objects.filter(pk=first).delete()
    annotating.press("1")
    expect(annotating.page.get_by_text("not yours to answer")).to_be_visible()
    expect(annotating.page.locator("#save")).to_have_text("Not saved")
    expect(annotating.item).not_to_have_attribute("data-id", first)


def test_an_answer_given_during_a_pause_shows_as_given_and_counts_once(campaign, page_of, anna):
    page = page_of(anna)
    page.route("**/next/?ahead=1", lambda route: route.abort())
    annotating = AnnotatingPage(page, campaign.name)
    first = annotating.shown()
    configure(campaign, state="paused")
    annotating.press("1")
    expect(page.get_by_text("This campaign is paused.")).to_be_visible()
    assert page.get_by_role("button", name="Same sense", pressed=True).count() == 1

    configure(campaign, state="open")
    annotating.press("ArrowRight")
    expect(annotating.item).not_to_have_attribute("data-id", first)
    expect(page.get_by_text("This campaign is paused.")).to_be_hidden()
    expect(page.locator("#answered")).to_have_text("1")


def test_training_waits_with_its_explanation(campaign, page_of, anna):
    set_purpose(campaign.items.first(), purpose="training", expected="same", explanation="<b>So.")
    annotating = AnnotatingPage(page_of(anna), campaign.name)
    annotating.press("2")
    expect(annotating.page.locator("#feedback")).to_contain_text("is: Same sense. <b>So.")
    expect(annotating.page.get_by_role("button", name="Same sense")).to_be_disabled()
    annotating.press("Enter")
    expect(annotating.page.locator("#training")).to_be_hidden()


def test_on_a_phone_the_right_word_is_marked_and_text_stays_text(page_of, anna):
    campaign = Campaign.create_named("odd", task_name="pairs")
    usages = (
        UsageDraft("🙂 Ez egy szép ház.", 9, 13, before="Előtte <i>.\n"),
        UsageDraft("<img src=x> szép", 12, 16),
    )
    add_items(campaign, [ItemDraft("szép", usages)])
    configure(campaign, state="open", annotators=[anna], overlap=1)
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    annotating = AnnotatingPage(page_of(anna, **phone), "odd")
    page = annotating.page

    expect(page.get_by_role("heading", name="Guidelines")).to_be_in_viewport()
    page.get_by_role("button", name="Close").tap()
    expect(page.locator("mark")).to_have_text(["szép", "szép"])
    expect(page.get_by_text("<img src=x>")).to_be_visible()
    expect(page.get_by_text("may be unrelated")).to_be_hidden()
    page.get_by_role("button", name="Context").tap()
    expect(page.get_by_text("Előtte <i>.")).to_be_visible()
    expect(page.get_by_text("may be unrelated")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    annotating.read()
    page.get_by_role("button", name="Same sense").tap()
    expect(page.locator("#done")).to_be_visible()


def test_on_a_phone_the_marked_word_stays_in_view(page_of, open_sample, anna):
    open_sample(words=["nehéz.a"])
    ItemUsage.objects.update(before="Hosszú mondat.\n" * 20, after="Még egy. " * 60)
    phone = {"viewport": {"width": 360, "height": 420}, "has_touch": True, "is_mobile": True}
    annotating = AnnotatingPage(page_of(anna, **phone), "sample")
    page, mark = annotating.page, annotating.page.locator("#usages mark")
    page.get_by_role("button", name="Close").tap()
    for _off_and_on in range(2):
        page.get_by_role("button", name="Context").tap()
        expect(mark).to_be_in_viewport()
    page.route(SAVE, lambda route: route.abort(), times=1)
    annotating.read()
    page.get_by_role("button", name="Cannot decide").tap()
    expect(page.get_by_text("Your answer is kept in this browser")).to_be_in_viewport()
    expect(page.locator("#save")).to_have_text("Saved")
    expect(page.locator("#save")).to_be_in_viewport()
    expect(mark).to_be_in_viewport()


def test_a_separated_preverb_is_marked_with_its_verb(transactional_db, page_of, anna):
    usages = (
        UsageDraft("🙂 Hajó tűnt fel.", 7, 11, preverb_start=12, preverb_end=15),
        UsageDraft("Fel kell tűnnie.", 9, 15, preverb_start=0, preverb_end=3),
    )
    campaign = Campaign.create_named("verbs", task_name="pairs")
    add_items(campaign, [ItemDraft("feltűnik", usages, "VERB")])
    configure(campaign, state="open", annotators=[anna], overlap=1)
    page = AnnotatingPage(page_of(anna), campaign.name).page
    expect(
        page.locator("#usages p").filter(has_text="Hajó tűnt fel.").locator("mark")
    ).to_have_text(["tűnt", "fel"])
    expect(
        page.locator("#usages p").filter(has_text="Fel kell tűnnie.").locator("mark")
    ).to_have_text(["Fel", "tűnnie"])
