import zipfile

from lxml import html
from playwright.sync_api import expect

from huwic_base.jobs.models import ACTIVE, Job
from tests.fixtures.corpora import DEMO


def test_from_an_inventory_to_a_download(
    page_of, admin, accepted_inventory, demo_inventory, add_corpus, finish_job
):
    demo_inventory.corpora.set([add_corpus("other", min(DEMO.glob("*.conllu")))])
    page = page_of(admin)
    page.on("dialog", lambda dialog: dialog.accept())

    def press_and_work(button):
        page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_url("**/jobs/**")
        finish_job(Job.objects.get(state__in=ACTIVE))

    page.goto(f"/new/campaign/?inventory={demo_inventory}")
    page.get_by_label("Name of the campaign").fill("pilot")
    page.get_by_role("button", name="Generate").click()
    expect(page.locator(".errorlist")).to_contain_text("Review it first")
    page.locator("[name=inventory][value=accepted]").check()
    expect(page.locator("[name=corpora]:checked")).to_have_count(2)
    page.locator(f"[name=inventory][value={demo_inventory}]").uncheck()
    expect(page.locator("[name=corpora]:checked")).to_have_value("demo")
    page.get_by_label("Items per adjective").fill("3")
    press_and_work("Generate")
    expect(page.get_by_text("36 items. Open")).to_be_visible()
    expect(page.get_by_text("It has as many as were asked for")).to_be_visible()

    page.get_by_role("link", name="Swap").first.click()
    offered = page.locator(".offers .text").first.inner_text()
    page.get_by_role("button", name="Use this").first.click()
    expect(page.locator(".pair:target .text").first).to_have_text(offered)
    page.get_by_role("button", name="Drop").first.click()
    expect(page.get_by_text("35 items. Open")).to_be_visible()

    page.get_by_role("link", name="Top up").click()
    press_and_work("Add items")
    expect(page.get_by_text("Items added:")).to_be_visible()

    page.get_by_role("link", name="Releases").click()
    page.get_by_text("More settings", exact=True).click()
    page.get_by_label("Let presupposed labels stand in").check()
    press_and_work("Release")
    expect(page.get_by_text("Do not publish it as a benchmark")).to_be_visible()
    press_and_work("Add this format: HuLU")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download HuLU").click()
    assert "pilot-v1-hulu/train.json" in zipfile.ZipFile(download.value.path()).namelist()


def test_items_tell_senses_are_found_without_accents_and_can_be_dropped(
    generate, accepted_inventory, client_of, admin
):
    campaign, client = generate(per_adjective=4), client_of(admin)
    items = campaign.items.filter(lemma="nehéz")
    page = html.fromstring(client.get("/campaigns/drawn/items/?word=Nehez").text)
    assert len(page.find_class("pair")) == len(items) > 0
    for item in items:
        shown = [
            each.text for each in page.get_element_by_id(f"item-{item.pk}").find_class("sense")
        ]
        assert [name.split(". ")[0] for name in shown] == [each.sense for each in item.usages.all()]
        assert set(shown) == set(item.distinction.split(" | "))

    accepted_inventory.adjectives.filter(lemma="nehéz").delete()
    page = html.fromstring(client.get(f"/items/{items[0].pk}/sentences/0/").text)
    assert "no longer accepted" in page.text_content()
    (address,) = page.xpath("//form[button='Drop the item']/@action")
    client.post(address)
    assert campaign.items.filter(lemma="nehéz").count() == len(items) - 1
