"""Taking a language model's suggestion."""

import io
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import openpyxl
import pytest
from django.core.files.base import ContentFile
from django.db import connections
from playwright.sync_api import expect

from huwic_base.jobs.models import Job
from induction.core.review.edits.decisions import Accept, AcceptAll
from induction.core.review.edits.shaping import DescribeSense, DropNouns, SortNouns
from induction.review.selectors.exporting import export
from induction.review.selectors.suggestions import uptakes_in, waiting_suggestion
from induction.review.services.adjectives import undo
from induction.review.services.inventories import import_inventory
from tests.fixtures.inventories import edit
from tests.fixtures.model_servers import StandIn, asked, in_two

MARKUP = "=<img src=x>"


@pytest.fixture
def row(demo_inventory):
    return demo_inventory.adjectives.first()


def fresh(row):
    return row.inventory.adjectives.get(pk=row.pk)


def take(row, user=None):
    return edit(fresh(row), waiting_suggestion(fresh(row)).edit, user=user)


def test_it_replaces_the_runs_senses_only_when_taken_and_is_undone(row, suggest, linguist):
    before = row.entry
    suggest("inventory", "senses", "--top", 1, answer=partial(in_two, gloss=MARKUP))
    assert fresh(row).entry == before
    taking = waiting_suggestion(row).edit
    taken = take(row, linguist)
    assert [(s.gloss, s.suggested_by, s.is_open) for s in taken.entry.live] == [
        (f"{MARKUP} 1", "stand-in", True),
        (f"{MARKUP} 2", "stand-in", True),
    ]
    assert edit(taken, taking).version == taken.version
    assert waiting_suggestion(fresh(row)) is None

    workbook = openpyxl.load_workbook(io.BytesIO(export(row.inventory, "xlsx")))
    cells = [cell for line in workbook["Senses"] for cell in line if MARKUP in str(cell.value)]
    assert [cell.data_type for cell in cells] == ["s", "s"]
    copy = import_inventory(name="copy", file=ContentFile(export(row.inventory, "json"), "a.json"))
    assert str(copy.adjectives.get(lemma=row.lemma).revisions.get()).endswith("of stand-in")

    assert undo(adjective=taken, version=taken.version, user=linguist).entry == before
    assert waiting_suggestion(fresh(row)).edit == taking


def test_only_the_rest_is_sorted_into_accepted_senses(row, suggest):
    first, seen = row.entry.senses[0], []
    row = edit(row, DescribeSense(1, "mine"), DropNouns(1, first.nouns[:1]), Accept(1))
    mine = row.entry.sense(1)
    suggest("inventory", "senses", "--top", 1, answer=lambda r: seen.append(asked(r)) or in_two(r))
    assert [sense["gloss"] for sense in seen[0]["known_senses"]] == ["mine"]
    assert not set(seen[0]["collocates"]) & set(first.nouns)

    after = take(row).entry
    assert len(after.senses) == len(row.entry.senses)
    assert (after.sense(1).gloss, after.sense(1).decided) == ("mine", mine.decided)
    assert after.sense(1).nouns == (*mine.nouns, *list(seen[0]["collocates"])[:-1])


def test_what_a_person_did_after_the_question_stands(row, suggest):
    suggest("inventory", "senses", "--top", 2)
    noun, number = waiting_suggestion(row).edit.senses[0].nouns[0], len(row.entry.senses) + 1
    sorted_by_hand = edit(row, SortNouns((noun,), number)).entry
    after = take(row).entry
    assert after.sense(number) == sorted_by_hand.sense(number)
    assert [sense.id for sense in after.live if noun in sense.nouns] == [number]

    settled = edit(row.inventory.adjectives.all()[1], AcceptAll())
    assert waiting_suggestion(fresh(settled)) is None


def test_accepting_in_bulk_passes_over_what_people_have_touched(row, suggest):
    touched = edit(row, DescribeSense(1, "mine")).entry
    assert suggest("inventory", "senses", "--top", 3, "--accept")["accepted"] == 2
    assert fresh(row).entry == touched
    assert row.inventory.adjectives.filter(state="polysemous").count() == 2


def test_accepting_keeps_to_the_words_that_were_named(row, suggest, huwic, tmp_path):
    suggest("inventory", "senses", "--top", 4)
    again = ("inventory", "suggest", "senses", "--model", "stand-in", "--accept", "--json")
    again += ("--replies", tmp_path / "replies.jsonl")
    assert huwic(*again, "--word", row.lemma)["accepted"] == 1
    assert huwic(*again, "--top", 3)["accepted"] == 2


def test_the_queue_shows_where_a_suggestion_waits(row, suggest, linguist, client_of):
    def listed(query):
        found = client.get(f"/api/v1/inventories/senses/adjectives/{query}").json()["results"]
        return [each["id"] for each in found]

    client, waiting = client_of(linguist), "?has_suggestion=True"
    assert "With a suggestion" not in client.get("/inventories/senses/").text
    first, second, third = row.inventory.adjectives.all()[:3]
    suggest("inventory", "senses", "--word", third.lemma)
    round_id = suggest("inventory", "senses", "--top", 1)["round"]
    assert listed(waiting) == [first.pk, third.pk]
    assert listed("")[:3] == [first.pk, second.pk, third.pk]
    page = client.get(f"/inventories/senses/{waiting}")
    assert (list(page.context["page"]), page.text.count(">Suggestion<")) == ([first, third], 2)
    assert client.get(first.get_absolute_url() + waiting).context["position"].next == third
    round_page = f"/inventories/senses/suggestions/{round_id}/"
    assert first.get_absolute_url() + waiting in client.get(round_page).text

    taken = take(first, linguist)
    edit(third, AcceptAll())
    assert listed(waiting) == []
    assert "Check the suggestions" not in client.get(round_page).text
    undo(adjective=taken, version=taken.version, user=linguist)
    assert listed(waiting) == [first.pk]


def test_the_datasheet_says_what_became_of_the_suggestions(
    row, suggest, huwic, demo_corpus, tmp_path
):
    suggest("inventory", "senses", "--top", 3)
    passed_over = row.inventory.adjectives.all()[1]
    edit(passed_over, AcceptAll())
    taken = take(row)
    first, second = taken.entry.live
    edit(taken, DropNouns(first.id, first.nouns[:1]), AcceptAll())
    options = ("--model", "stand-in", "--replies", tmp_path / "replies.jsonl", "--accept", "--json")
    assert huwic("inventory", "suggest", "senses", *options)["accepted"] == 1

    huwic("pairs", "generate", "pilot", "--inventory", "senses", "--corpus", demo_corpus.name)
    huwic("export", "pilot", tmp_path / "out", "--format", "jsonl", "--presupposed", "--no-balance")
    sheet, sorted_by_it = (tmp_path / "out/README.md").read_text(), len(first.nouns + second.nouns)
    assert "kept 1 as they were, changed 1 and discarded 2; 2 were accepted unchecked" in sheet
    assert (
        f"{sorted_by_it} collocates that it sorted and they checked, {sorted_by_it - 1} " in sheet
    )
    assert "A language model (stand-in) suggested senses" in sheet


def test_a_sense_that_is_still_open_is_not_counted_as_discarded(row, suggest):
    suggest("inventory", "senses", "--top", 1)
    taken = take(row)
    assert uptakes_in(row.inventory) == ()
    first, _second = taken.entry.live
    edit(taken, Accept(first.id))
    (uptake,) = uptakes_in(row.inventory)
    assert (uptake.unchanged, uptake.discarded, uptake.collocates) == (1, 0, len(first.nouns))


def test_a_linguist_asks_about_a_word_and_takes_the_suggestion_with_one_key(
    row, linguist, page_of, model_server, finish_job
):
    model_server.scripts[row.lemma] = lambda to, r: StandIn.reply(to, 200, in_two(r, MARKUP))
    page = page_of(linguist)
    page.goto(row.get_absolute_url())
    page.get_by_role("link", name="Suggest senses").click()
    page.get_by_label("Model").fill("stand-in")
    page.get_by_role("button", name="Show what would be sent").click()
    expect(page.locator("pre").last).to_contain_text(f'"word": "{row.lemma}"')
    assert not model_server.received
    page.get_by_role("button", name="Send to 127.0.0.1").click()
    page.wait_for_url("**/jobs/*/")
    with ThreadPoolExecutor(1) as pool:  # Playwright's event loop runs in this thread.
        pool.submit(finish_job, Job.objects.get(kind="ask-model")).result()
        pool.submit(connections.close_all)
    page.get_by_role("link", name="Check the suggestions").click()

    expect(page.locator("#suggestion")).to_contain_text(f"{MARKUP} 2")
    page.wait_for_load_state()
    page.keyboard.press(",")
    expect(page.locator(".sense .badge.model")).to_have_text(["stand-in", "stand-in"])
    expect(page.locator("#suggestion")).to_be_hidden()
    page.keyboard.press("Shift+U")
    expect(page.locator("#suggestion")).to_be_visible()

    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("has not been taken")
    page.keyboard.press("2")
    page.wait_for_url("**/inventories/senses/")
    assert {sense.id for sense in fresh(row).entry.accepted} == {s.id for s in row.entry.live}
