import pytest
from playwright.sync_api import expect

from induction.review.services.inventories import add_adjective


@pytest.fixture
def sharp(transactional_db, demo_inventory):
    return demo_inventory.adjectives.get(lemma="éles")


def opened(page, adjective):
    page.goto(adjective.get_absolute_url())
    expect(page.locator("#graph svg")).to_be_visible()
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def stored(adjective):
    return adjective.inventory.adjectives.get(pk=adjective.pk).entry


def test_an_adjective_is_settled_by_keyboard(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    first, second, third, *_rest = page.locator(".sense [data-noun]").evaluate_all(
        "nouns => nouns.map(noun => noun.dataset.noun)"
    )
    press(page, "ArrowRight")
    expect(page.locator("#concordance h2")).to_contain_text(f"éles {first}")
    press(page, "e")
    expect(page.locator("#concordance li").first).to_be_focused()
    press(page, "g", "Enter")
    expect(page.locator("#concordance .context mark").first).to_be_visible()
    press(page, "Escape", "d", "/")
    page.keyboard.type(f"{second} {third}\n")
    press(page, "s")
    page.keyboard.type("a fresh gloss\n")  # None of these letters may act as a key.
    press(page, "a")
    expect(page.locator('[data-sense="4"]')).to_contain_text("Accepted")
    press(page, "1", "a", "a", "r", "Enter")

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

    press(page, "u", "u")
    assert [sense.id for sense in stored(sharp).senses if sense.is_open] == [2, 3]
    page.keyboard.press("f")
    page.keyboard.press("n")
    expect(page.locator("h1")).not_to_have_text("éles")
    assert stored(sharp).state == "polysemous"


def test_a_counter_example_from_the_table_and_the_graph(page_of, linguist, sharp):
    page = opened(page_of(linguist), sharp)
    page.locator("#table .cross.unseen").first.click()
    expect(page.locator("#web-search")).to_have_attribute("rel", "noopener noreferrer")
    press(page, "x")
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


def test_two_people_lose_nothing(page_of, linguist, admin, sharp):
    one, other = opened(page_of(linguist), sharp), opened(page_of(admin), sharp)
    press(other, "g")
    other.keyboard.type("mine")
    press(one, "g", "x", "Enter")
    press(other, "Enter")
    expect(other.locator("dialog[open]")).to_contain_text("linguist changed this meanwhile")
    expect(other.locator("dialog[open] [name=gloss]")).to_have_value("mine")
    expect(other.locator(".gloss")).to_have_text("‘x’")

    press(other, "Enter")
    press(one, "2", "a")
    expect(one.locator("#toast")).to_contain_text("Others have edited")
    entry = stored(sharp)
    assert (entry.sense(1).gloss, entry.sense(2).state) == ("mine", "accepted")


def test_an_adjective_is_settled_by_mouse_on_a_phone(page_of, linguist, sharp):
    page = page_of(linguist)
    page.set_viewport_size({"width": 390, "height": 760})
    page.goto(sharp.inventory.get_absolute_url())
    assert page.locator(".gist").first.bounding_box()["width"] > 300

    card = opened(page, sharp).locator(".sense").first
    card.locator("[data-noun]").first.click()
    expect(page.locator("#concordance mark").first).to_be_in_viewport()
    card.locator(".rivals").click()
    card.get_by_role("button", name="Accept").click()
    page.get_by_role("button", name="Reject the rest").click()
    page.get_by_role("button", name="Another topic").click()
    page.get_by_role("button", name="Settled: go on").click()
    expect(page.locator("h1")).not_to_have_text("éles")
    assert stored(sharp).state == "not_polysemous"


def test_a_first_sense_is_made_of_other_nouns_and_a_mark_is_undone(page_of, linguist, sharp):
    sharp.delete()
    empty = add_adjective(inventory=sharp.inventory, lemma="éles")
    page = opened(page_of(linguist), empty)
    page.locator("#collocates [data-noun]").first.click()
    page.get_by_role("button", name="Add to a sense").click()
    press(page, "Enter")
    expect(page.locator("#concordance h2")).to_contain_text("Sentences of sense 1")
    press(page, "m")
    expect(page.locator("#toast")).to_contain_text("no other sense")

    page.locator("#concordance li").first.click()
    press(page, "g")
    expect(page.locator('[data-good="true"]')).to_have_count(1)
    press(page, "u")
    expect(page.locator('[data-good="true"]')).to_have_count(0)


def test_the_queue_by_keyboard(page_of, linguist, sharp):
    page = page_of(linguist)
    page.goto(sharp.inventory.get_absolute_url())
    page.keyboard.type("/eles")
    expect(page.locator(".queue th a")).to_have_text(["éles"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("éles")
