"""Three words from drawing to export, with two annotators and an adjudicator."""

from playwright.sync_api import expect

from annotation.campaigns.models import Campaign
from annotation.core.senses.senseval_reading import read_sample
from annotation.senses.services import sense_lists
from huwic_base.jobs.models import Job
from tests.fixtures.browser import AnnotatingPage
from tests.fixtures.samples import SENSES, sense_named


def tag_all(annotating, count, key_of_word):
    for _usage in range(count):
        annotating.answer(key_of_word[annotating.page.locator("#lemma").inner_text()])
    expect(annotating.page.locator("#done")).to_be_visible()


def test_three_words_from_drawing_to_export(
    page_of, demo_corpus, admin, anna, bela, judge, finish_job, tmp_path
):
    page = page_of(admin)

    def press_and_await_job(button):
        page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_url("**/jobs/*/")
        finish_job(Job.objects.latest("pk"))

    page.goto("/campaigns/")
    page.get_by_role("link", name="Draw a lexical sample").click()
    page.get_by_label("Name of the campaign").fill("szeged")
    page.locator('[value="nehéz.a"]').check()
    page.get_by_role("button", name="List the verbs").click()
    expect(page.locator("#words-VERB progress")).to_be_visible()
    finish_job(Job.objects.latest("pk"))
    page.locator('[value="tud.v"]').check()
    page.get_by_label("Further words").fill("év.n")
    (tmp_path / "senses.csv").write_text(SENSES, "utf-8")
    page.get_by_label("From a spreadsheet").set_input_files(tmp_path / "senses.csv")
    for label, count in [
        ("For two annotators", 2),
        ("For one annotator", 1),
        ("Kept unannotated", 1),
    ]:
        page.get_by_label(label).fill(str(count))
    press_and_await_job("Draw the usages")

    page.get_by_role("link", name="év.n").click()
    for number in range(1, 17):
        page.get_by_label("Name", exact=True).fill(f"year {number}")
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name=f"Change year {number}", exact=True)).to_be_visible()
    page.get_by_role("link", name="People and settings").click()
    for part, name in [("Annotators", "anna"), ("Annotators", "bela"), ("Adjudicators", "judge")]:
        page.get_by_role("group", name=part).get_by_label(name).check()
    page.get_by_role("button", name="Save and open").click()
    expect(page.get_by_text("The campaign is open.")).to_be_visible()

    first = AnnotatingPage(page_of(anna), "szeged")
    first.press("d")
    expect(first.page.locator("dialog mark")).to_have_text(
        first.page.locator("#usages mark").inner_text()
    )
    expect(first.page.locator("dialog mark")).to_be_visible()
    first.page.keyboard.press("Escape")
    tag_all(first, 9, {"nehéz": "1", "év": "j", "tud": "1"})
    tag_all(AnnotatingPage(page_of(bela), "szeged"), 6, {"nehéz": "2", "év": "j", "tud": "x"})

    court = page_of(judge)
    court.goto("/campaigns/szeged/disputes/")
    court.get_by_role("link", name="Start deciding").click()
    for left, key in zip((4, 3, 2, 1), "33x1", strict=True):  # a third sense, then a dropped form
        expect(court.get_by_text(f"{left} item")).to_be_visible()
        court.wait_for_load_state()
        court.wait_for_timeout(350)  # a press that comes sooner is taken for a bounce
        court.keyboard.press(key)
    expect(court.get_by_text("That was the last item")).to_be_visible()
    court.get_by_role("link", name="Words").click()
    court.get_by_role("link", name="nehéz.a").click()
    court.get_by_role("link", name="heavy").click()
    stale = court.context.new_page()
    stale.goto(court.url)
    for tab, sense, outcome in [
        (court, "Drop the item", "Dropped"),
        (court, "Other", "now Other"),
        (stale, "heavy", "Somebody decided this item meanwhile"),
    ]:
        tab.get_by_label("Sense", exact=True).select_option(label=sense)
        tab.get_by_role("button", name="Retag").click()
        expect(tab.get_by_text(outcome)).to_be_visible()

    page.get_by_role("link", name="Report").click()
    expect(page.get_by_role("row", name="Total")).to_have_text(
        "Total 3 5 3 3 1", use_inner_text=True
    )
    page.get_by_role("link", name="Releases").click()
    press_and_await_job("Release")
    with page.expect_download() as download:
        page.get_by_role("link", name="corpus.xml").click()
    download.value.save_as(tmp_path / "corpus.xml")
    tags = {
        word.name: sorted(f"{each.annotation} {each.sense}".strip() for each in word.usages)
        for word in read_sample(tmp_path / "corpus.xml").words
    }
    assert tags == {
        "nehéz.a": ["double nehéz.a.3", "double nehéz.a.3", "single U", "unannotated"],
        "év.n": ["double év.n.16", "double év.n.16", "single év.n.16", "unannotated"],
        "tud.v": ["double tud.v.1", "single tud.v.1", "unannotated"],
    }
    assert Campaign.objects.get().assignments.answered().count() == 15


def test_an_open_screen_follows_a_split(page_of, open_sample, anna):
    open_sample(words=["nehéz.a"])
    page = page_of(anna)
    page.clock.install()
    annotating, choices = AnnotatingPage(page, "sample"), page.locator("#choices")
    page.wait_for_load_state("networkidle")  # the next item is held ready
    sense_lists.split(sense_named("heavy"), ["of things", "of people"])
    page.clock.fast_forward(5000)
    expect(choices).to_contain_text("of things")
    annotating.answer("2")
    expect(choices).to_contain_text("of things")
    expect(choices).not_to_contain_text("heavy")
