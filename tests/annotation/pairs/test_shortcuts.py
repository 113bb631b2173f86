import json
import random

import pytest
from django.utils import translation

from annotation.campaigns.services.items import add_items, set_purpose
from annotation.core.campaigns.origins import Imported
from annotation.pairs.services.drafts import drop_item
from annotation.releases.models import Release
from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from induction.runs.models import StoredSpace
from tests.fixtures.campaigns import pair_draft
from tests.fixtures.pairs import released_rows

WHOLE = 498
"""How many of 600 items the limit for a word and the balance leave."""


def easy_drafts(numbers):
    """The similarity of their collocates gives three final labels in four away."""
    for number in numbers:
        yield pair_draft(
            number,
            lemma=f"szép{number // 6}",
            final_label=("same", "different")[number % 2],
            similarity=random.Random(number).gauss(0.4 - number % 2 * 0.14, 0.1),
        )


@pytest.fixture
def easy(campaign_of):
    return campaign_of(easy_drafts(range(600)))


def ids(release):
    return {(row["id"], row["idx"], row["split"]) for row in released_rows(release)}


def test_a_release_limits_its_shortcuts_and_says_what_that_cost(
    easy, huwic, release, tmp_path, admin, client_of
):
    export = ["export", "settled", tmp_path, "--format", "jsonl", "--json"]
    first = huwic(*export)
    left_out = first["left_out_for_shortcuts"]
    assert first["best_shortcut"] <= 0.58
    assert first["items"] == WHOLE - left_out < WHOLE
    assert huwic(*export) == first

    client, told = client_of(admin), f"for the limit of 58% on shortcuts: {left_out}."
    assert told in (tmp_path / "README.md").read_text()
    assert told in client.get("/campaigns/settled/releases/1/").text
    sheet = client.get("/api/v1/campaigns/settled/releases/1/").json()["datasheet"]
    assert (sheet["left_out"]["shortcuts"], sheet["left_out"]["surplus"]) == (left_out, 600 - WHOLE)
    covered = {name: parts["all"]["items"] for name, parts in sheet["baselines"].items()}
    assert covered["collocate_similarity"] == first["dev"] + first["test"]
    assert covered["noun_similarity"] == 0

    for option, size in ((["--max-shortcut", 100], WHOLE), (["--no-balance"], 500)):
        whole = huwic(*export, *option)
        assert (whole["items"], whole["left_out_for_shortcuts"]) == (size, 0)
        assert whole["best_shortcut"] > 0.58

    add_items(easy, easy_drafts(range(600, 900)))
    later = release(easy, seed=3)
    assert ids(easy.releases.get(version=1)) < ids(later)
    assert later.datasheet["shortcuts"]["best"]["accuracy"] <= 0.58


def test_a_limit_that_cannot_hold_is_refused(easy, huwic, tmp_path):
    export = ["export", "settled", tmp_path, "--format", "jsonl", "--max-shortcut"]
    with pytest.raises(HuwicError, match="must be from 50 to 100"):
        huwic(*export, 0.58)
    with pytest.raises(HuwicError, match="Only a balanced release"):
        huwic(*export, 60, "--no-balance")


def test_imported_pairs_are_thinned_only_on_request(easy, release):
    easy.origin = Imported(file="pairs.jsonl")
    easy.save()
    assert release(easy).datasheet["items"] == WHOLE
    assert release(easy, max_shortcut=60).datasheet["shortcuts"]["best"]["accuracy"] <= 0.6


def test_a_release_from_before_the_limit_keeps_its_items(easy, release):
    old = release(easy, max_shortcut=100)
    del old.datasheet["options"]["max_shortcut"]
    Release.objects.update(datasheet_json=json.dumps(old.datasheet))

    later = release(easy)

    assert ids(later) == ids(old)
    readme = (later.packages.get().path / "README.md").read_text()
    assert "collocate_similarity" in later.datasheet["shortcuts"]["above_limit"]
    assert "Still above the limit" in readme
    assert "Splitting afresh" in readme
    assert release(easy, resplit=True).datasheet["shortcuts"]["above_limit"] == []


def test_the_corpus_gives_a_similarity_that_the_draw_did_not_record(generate, release):
    campaign = generate(min_score=0)
    campaign.items.update(similarity=None)
    StoredSpace.objects.all().delete()
    sheet = release(campaign, presupposed=True, split=(0, 0, 100)).datasheet
    assert sheet["shortcuts"]["cross_validated"]
    assert sheet["baselines"]["collocate_similarity"]["all"]["items"] > 0


def test_a_draft_shows_its_shortcuts_and_says_when_they_are_outdated(
    generate, linguist, client_of, finish_job
):
    campaign, client = generate(min_score=0), client_of(linguist)
    address, warning = "/api/v1/campaigns/drawn/shortcuts/", "have changed since"
    size, page = campaign.size, client.get("/campaigns/drawn/items/").text
    assert "Word overlap" in page
    assert warning not in page

    for change in (drop_item, lambda item: set_purpose(item, purpose="gold", expected="same")):
        change(campaign.items.first())
        size -= 1
        assert client.get(address).json()["outdated"]
        assert warning in client.get("/campaigns/drawn/items/").text
        finish_job(Job.objects.get(pk=client.post(address).json()["id"]))
        figures = client.get(address).json()
        assert not figures["outdated"]
        assert figures["baselines"]["length"]["all"]["items"] == size


def test_a_draft_without_presupposed_labels_has_no_shortcuts(
    campaign_of, linguist, client_of, finish_job
):
    campaign_of([pair_draft(0, presupposed="")])
    client = client_of(linguist)
    assert "Measure the shortcuts" in client.get("/campaigns/settled/items/").text
    client.post("/campaigns/settled/items/shortcuts/")
    finish_job(Job.objects.get())
    assert "Too few words" in client.get("/campaigns/settled/items/").text


def test_a_hungarian_page_has_hungarian_numbers_and_its_datasheet_english_ones(
    easy, release, admin, client_of
):
    with translation.override("hu"):
        released = release(easy, max_shortcut=58.5)
    best = f"{released.datasheet['shortcuts']['best']['accuracy']:.1%}"
    page = client_of(admin).get(released.get_absolute_url(), HTTP_ACCEPT_LANGUAGE="hu").text
    assert f"tételen {best.replace('.', ',')}." in page
    assert "58,5%-os" in page
    readme = (released.packages.get().path / "README.md").read_text()
    assert f"with {best} of" in readme
    assert "limit of 58.5%" in readme
