import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from huwic_base.jobs.models import Job
from induction.core.review.edits.notes import MarkSentence
from induction.core.review.edits.shaping import AddNouns, AddSense, DescribeSense
from induction.review.services.adjectives import add_adjective
from induction.runs.models import StoredSpace
from tests.fixtures.inventories import edit


@pytest.fixture
def sharp(transactional_db, demo_inventory):
    return demo_inventory.adjectives.get(lemma="éles")


def opened(page, adjective):
    page.goto(adjective.get_absolute_url())
    expect(page.locator("#graph svg")).to_be_visible()
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(f"Shift+{key}" if key.isupper() else key)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def stored(adjective):
    return adjective.inventory.adjectives.get(pk=adjective.pk).entry


def test_an_adjective_is_settled_by_keyboard(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    first, second, third, *_rest = page.locator(".sense [data-noun]").evaluate_all(
        "nouns => nouns.map(noun => noun.dataset.noun)"
    )
    page.locator(".sense [data-noun]").first.click()
    expect(page.locator("#concordance h2")).to_contain_text(f"éles {first}")
    press(page, "E")
    expect(page.locator("#concordance li").first).to_be_focused()
    press(page, "G", "Enter")
    expect(page.locator("#concordance .context mark").first).to_be_visible()
    press(page, "Escape", "-", "/")
    page.keyboard.type(f"{second} {third}\n")
    press(page, "S")
    page.keyboard.type("a fresh gloss\n")  # None of these letters may act as a key.
    press(page, "A")
    expect(page.locator('[data-sense="4"]')).to_contain_text("Accepted")
    press(page, "1", "A", "A", "R", "Enter")

    entry = stored(sharp)
    assert [sense.state for sense in entry.senses] == [
        "accepted",
        "accepted",
        "rejected",
        "accepted",
    ]
    assert (entry.sense(4).nouns, entry.sense(4).gloss) == ((second, third), "a fresh gloss")
    assert (entry.sense(1).dropped, entry.sense(3).reason) == ((first,), "A single noun (3.a)")
    assert [(mark.noun, mark.good) for mark in entry.marks] == [(first, True)]

    press(page, "U", "U")
    assert [sense.id for sense in stored(sharp).senses if sense.is_open] == [2, 3]
    page.keyboard.press("Shift+F")
    page.keyboard.press("Shift+N")
    expect(page.locator("h1")).not_to_have_text("éles")
    assert stored(sharp).state == "polysemous"


def test_an_edit_redraws_only_what_it_changes(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    untouched = page.query_selector_all('[data-sense="3"], #table tbody.hue-2')
    page.locator(".sense [data-noun]").first.click()
    press(page, "-")
    assert [part.evaluate("part => part.isConnected") for part in untouched] == [True, True]

    redrawn = page.locator("#senses, #table, #unsorted").all_text_contents()
    page.reload()
    assert redrawn == page.locator("#senses, #table, #unsorted").all_text_contents()


def test_a_counter_example_from_the_table_and_the_graph(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    page.locator("#table .cross.unseen").first.click()
    expect(page.locator("#web-search")).to_have_attribute("rel", "noopener noreferrer")
    press(page, "X")
    page.keyboard.type("a dictionary\n")
    expect(page.locator(".recorded")).to_contain_text("No “different” pairs")
    page.get_by_role("button", name="Uphold without").click()
    expect(page.locator(".recorded")).to_contain_text("no longer crosses")

    thick = page.locator('#graph line[stroke-width="1.2"]')
    before = thick.count()
    page.get_by_label("Cut-off").fill("1")
    assert thick.count() < before
    with page.expect_download() as download:
        page.get_by_role("button", name="Download SVG").click()
    assert download.value.path().read_text().count('stroke-width="1.2"') == thick.count()


def test_cliques_have_all_their_evidence_on_the_first_screen(page_of, linguist, sharp):
    page = opened(page_of(linguist, viewport={"width": 1366, "height": 768}), sharp)
    expect(page.locator("#table")).to_be_in_viewport(ratio=1)
    for part in (".sense", "#unsorted", "#graph", "#concordance li"):
        expect(page.locator(part).first).to_be_in_viewport()

    page.locator("#table .own").last.click()
    press(page, "C", "x", "Enter")
    expect(page.locator("#table .current")).to_be_in_viewport()


def test_two_people_lose_nothing(page_of, linguist, admin, sharp):
    one, other = opened(page_of(linguist), sharp), opened(page_of(admin), sharp)
    press(other, "G")
    other.keyboard.type("mine")
    press(one, "G", "x", "Enter")
    press(other, "Enter")
    expect(other.locator("dialog[open]")).to_contain_text("linguist changed this meanwhile")
    expect(other.locator("dialog[open] [name=gloss]")).to_have_value("mine")
    expect(other.locator(".gloss")).to_have_text("‘x’")

    press(other, "Enter")
    press(one, "2", "A")
    expect(one.locator("#toast")).to_contain_text("Others have edited")
    entry = stored(sharp)
    assert (entry.sense(1).gloss, entry.sense(2).state) == ("mine", "accepted")

    Session.objects.all().delete()
    press(one, "C", "x", "Enter")
    expect(one.locator("dialog[open]")).to_contain_text("Sign in in another tab")
    expect(one.locator("dialog[open] textarea")).to_have_value("x")


def test_an_adjective_is_settled_by_mouse_on_a_phone(page_of, linguist, sharp):
    page = page_of(linguist, has_touch=True, viewport={"width": 390, "height": 760})
    page.goto(sharp.inventory.get_absolute_url())
    assert page.locator(".gist").first.bounding_box()["width"] > 300

    card = opened(page, sharp).locator(".sense").first
    assert card.bounding_box()["y"] < 760 / 3
    card.locator("[data-noun]").first.click()
    expect(page.locator("#concordance mark").first).to_be_in_viewport()
    card.locator("h2").click()
    page.get_by_role("button", name="Accept", exact=True).click()
    page.get_by_role("button", name="Reject the rest").click()
    page.get_by_role("button", name="Another topic").click()
    page.get_by_role("button", name="Settled: go on").click()
    expect(page.locator("h1")).not_to_have_text("éles")
    assert stored(sharp).state == "not_polysemous"


def test_a_first_sense_is_made_of_other_nouns_and_a_mark_is_undone(page_of, linguist, sharp):
    sharp.delete()
    empty = add_adjective(inventory=sharp.inventory, lemma="éles")
    page = page_of(linguist)
    page.goto(empty.get_absolute_url())
    press(page, "L")
    page.locator("#collocates [data-noun]").first.click()
    page.get_by_role("button", name="Send to a sense").click()
    page.locator(".sense h2").click()
    expect(page.locator("#concordance h2")).to_contain_text("Sentences of sense 1")
    press(page, "M")
    expect(page.locator("#toast")).to_contain_text("no other sense")

    page.locator("#concordance li").first.click()
    press(page, "G")
    expect(page.locator('[data-good="true"]')).to_have_count(1)
    press(page, "U")
    expect(page.locator('[data-good="true"]')).to_have_count(0)


def nouns_of_class(page, letter):
    nouns = page.locator(f'.class:has([data-stop="class {letter}"]) [data-noun]')
    return tuple(nouns.all_inner_texts())


@pytest.fixture
def unsorted(transactional_db, demo_run, inventory_of):
    """With a sense that has only a gloss, and no noun sorted."""
    row = add_adjective(inventory=inventory_of("friss : új\nhír\n"), lemma="éles")
    return edit(row, AddSense(gloss="sharp"))


def test_classes_are_sorted_by_keys_typed_ahead(page_of, linguist, unsorted):
    page = page_of(linguist, viewport={"width": 1366, "height": 768})
    page.goto(unsorted.get_absolute_url())
    expect(page.locator("#concordance")).to_contain_text("This sense is empty")
    page.locator(".sense").get_by_role("button", name="Add nouns").click()
    expect(page.locator("#nouns-dialog")).to_be_visible()
    press(page, "Escape")
    a, b, c = (nouns_of_class(page, letter) for letter in "abc")
    press(page, "a")
    expect(page.locator("#concordance h2")).to_contain_text(a[0])
    for part in (".sense", "#unsorted .class", "#concordance li"):
        expect(page.locator(part).first).to_be_in_viewport()
    expect(page.locator("#graph")).to_be_hidden()

    press(page, "1", "1", "b", "+", "+", "c", "2", "0")
    assert [sense.nouns for sense in stored(unsorted).senses] == [a, b]
    assert nouns_of_class(page, "c") == c
    press(page, "a", "ArrowLeft", "-", "-", "a", "3")
    assert [sense.nouns for sense in stored(unsorted).senses] == [(), b, a[:-1]]
    expect(page.get_by_role("status")).to_contain_text("to sense 3")
    expect(page.locator("#coverage")).not_to_contain_text(re.compile(r"^\s*0%"))
    press(page, ".")
    expect(page.locator("#table")).to_be_in_viewport()

    page.keyboard.press("Enter")
    expect(page.locator("h1")).not_to_have_text("éles")
    states = [sense.state for sense in stored(unsorted).senses]
    assert states == ["rejected", "accepted", "accepted"]


def test_the_rest_of_a_class_has_its_letter_twice(page_of, linguist, unsorted):
    page = page_of(linguist)
    page.goto(unsorted.get_absolute_url())
    expect(page.locator("#concordance")).to_contain_text("This sense is empty")
    *most, last = nouns_of_class(page, "a")
    edit(unsorted, AddNouns(1, tuple(most)))
    page.reload()
    expect(page.locator('#unsorted > ul [data-stop="class aa"]')).to_be_visible()
    press(page, "a", "1", "a")
    expect(page.locator(".handle.current")).to_have_text("a")
    press(page, "a", "1")
    assert stored(unsorted).sense(1).nouns == (*most, last)


def test_a_double_enter_accepts_nothing(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    page.clock.set_fixed_time("2026-01-01")
    press(page, "G", "x", "Enter", "Enter")
    assert (stored(sharp).sense(1).gloss, stored(sharp).state) == ("x", "open")


def test_by_mouse_a_double_click_acts_once_and_undo_keeps_its_word(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    nouns = page.locator('[data-sense="1"] [data-noun]')
    first, second, third, fourth, *_rest = nouns.all_inner_texts()
    for noun in (first, second):
        nouns.get_by_text(noun, exact=True).click()
        page.get_by_role("button", name="Take out").dblclick()
        press(page)
    page.locator('#history [value="1"]').get_by_role("button", name="Undo").click()
    press(page)
    assert stored(sharp).sense(1).dropped == (second,)
    for label, dropped in (("Redo", {first, second}), ("Undo", {second})):
        page.locator("#history li").first.get_by_role("button", name=label).click()
        press(page)
        assert set(stored(sharp).sense(1).dropped) == dropped

    page.locator(".sense h2").first.click()
    page.get_by_role("button", name=re.compile(r"^⇧A Accept$|^Accept$")).dblclick()
    press(page)
    assert [sense.id for sense in stored(sharp).accepted] == [1]

    nouns.get_by_text(third, exact=True).click()
    nouns.get_by_text(fourth, exact=True).click(modifiers=["Shift"])
    page.locator('[data-sense="2"]').get_by_role("button", name="Send here").click()
    press(page, "/")
    assert stored(sharp).sense(2).nouns[-2:] == (third, fourth)
    page.keyboard.type(f"{first} {third} \n")
    press(page, "3")
    assert stored(sharp).sense(3).nouns[-2:] == (first, third)


def test_a_stale_page_keeps_others_near_synonyms_and_marks(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    page.evaluate("document.body.dataset.csrf = 'x'.repeat(64)")  # as after signing in again
    edit(sharp, DescribeSense(1, near_synonyms=("metsző",)))
    press(page, "G", "x", "Enter")
    sense = stored(sharp).sense(1)
    assert (sense.gloss, sense.words) == ("x", ("metsző", "éles"))

    press(page, "G")
    members = page.locator("dialog[open] [name=members]")
    members.fill("metsző, vágó")
    edit(sharp, DescribeSense(1, "y", ("metsző", "hegyes")))
    press(page, "Enter")
    expect(members).to_have_value("metsző, hegyes, vágó")
    press(page, "Enter")
    sense = stored(sharp).sense(1)
    assert (sense.gloss, sense.words) == ("y", ("metsző", "hegyes", "vágó", "éles"))

    line = page.locator("#concordance li").first
    line.click()
    data = line.evaluate("line => ({ ...line.dataset })")
    bad = MarkSentence(data["corpus"], data["document"], int(data["number"]), data["noun"], False)
    edit(sharp, bad)
    # Both are typed before the first one's reply brings the other person's mark.
    line.evaluate(
        """line => [..."FG"].forEach(key => line.dispatchEvent(
            new KeyboardEvent("keydown", { key, shiftKey: true, bubbles: true })))"""
    )
    expect(page.locator("#toast")).to_contain_text("as a bad example")
    expect(line).to_have_attribute("data-good", "false")
    assert [mark.good for mark in stored(sharp).marks] == [False]


def test_classes_appear_when_their_job_is_done(page_of, linguist, unsorted, finish_job):
    StoredSpace.objects.all().delete()
    page = page_of(linguist)
    for _twice in range(2):
        page.goto(unsorted.get_absolute_url())
    expect(page.locator("#unsorted")).to_contain_text("being put into classes")
    finish_job(Job.objects.get(kind="build-space"))
    expect(page.locator("#unsorted .class").first).to_be_visible()


def test_the_queue_by_keyboard(page_of, linguist, sharp):
    page = page_of(linguist)
    page.goto(sharp.inventory.get_absolute_url())
    page.keyboard.type("/eles")
    expect(page.locator(".queue th a")).to_have_text(["éles"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("éles")
    expect(page.locator("#graph svg")).to_be_visible()
    press(page, "F")
    page.go_back()
    expect(page.locator(".queue tbody")).to_contain_text("Polysemous")
