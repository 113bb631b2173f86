from playwright.sync_api import expect


def test_spellings_are_joined_and_taken_back(page_of, linguist, demo_inventory):
    page = page_of(linguist)
    address = demo_inventory.adjectives.get(lemma="éles").get_absolute_url() + "?state=waiting"
    page.goto(address)
    page.keyboard.press("Shift+D")
    page.get_by_label("A spelling").press_sequentially("hideg")
    page.get_by_label("The word that it spells").press_sequentially("éles\n")
    expect(page.get_by_text("“hideg” is a spelling of “éles”.")).to_be_visible()

    page.locator("#spellings summary").click()
    expect(page.locator("#spellings").get_by_role("link", name="hideg")).to_be_visible()
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_text("Undone.", exact=True)).to_be_visible()
    expect(page).to_have_url(address)
    demo_inventory.refresh_from_db()
    assert demo_inventory.spelling_rulings == []
