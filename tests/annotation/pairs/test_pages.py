import zipfile

from playwright.sync_api import expect

from huwic_base.jobs.models import ACTIVE, Job


def test_from_an_inventory_to_a_download(page_of, admin, accepted_inventory, finish_job):
    page = page_of(admin)
    page.on("dialog", lambda dialog: dialog.accept())

    def press_and_work(button):
        page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_url("**/jobs/**")
        finish_job(Job.objects.get(state__in=ACTIVE))

    page.goto("/new/campaign/?inventory=accepted")
    page.get_by_label("Name of the campaign").fill("pilot")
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
