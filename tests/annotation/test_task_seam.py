"""A task that the product has never heard of goes from a draft to a release."""

import re
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation import FEATURES, TASKS
from annotation.campaigns.models import Campaign
from annotation.campaigns.services.campaigns import configure
from annotation.campaigns.services.items import add_items
from annotation.core.campaigns.items import ItemDraft, UsageDraft
from huwic_base.errors import BadInput, Refused
from huwic_base.jobs.models import Job
from tests.fixtures.browser import AnnotatingPage
from tests.fixtures.campaigns import answer_all, answer_next

ROOT = Path(__file__).parents[2]
ANNAS = {"édes": "1", "hideg": "1", "sötét": "3"}
BELAS = {"édes": "1", "hideg": "2", "sötét": "3"}


@pytest.fixture
def ratings(db, monkeypatch, anna, bela, judge):
    monkeypatch.setitem(TASKS, "rating", "tests.annotation.toy_task")
    campaign = Campaign.create_named("ratings", task_name="rating")
    usages = {lemma: UsageDraft(f"Ez egy {lemma} szó.", 7, 7 + len(lemma)) for lemma in ANNAS}
    add_items(campaign, (ItemDraft(lemma, (usage,)) for lemma, usage in usages.items()))
    configure(campaign, state="open", annotators=[anna, bela], adjudicators=[judge])
    return campaign


@pytest.fixture
def rated(ratings, anna, bela):
    answer_all(anna, ratings, lambda item: ANNAS[item.lemma])
    answer_all(bela, ratings, lambda item: BELAS[item.lemma])
    return ratings


def test_annotators_get_its_labels_and_guidelines(ratings, anna, page_of):
    annotating = AnnotatingPage(page_of(anna), "ratings")
    page = annotating.page
    expect(page.locator("#choices button")).to_contain_text(["Literal", "Partly", "Figurative"])
    expect(page.locator("#guidelines")).to_contain_text("how figurative")
    annotating.answer("3")
    expect(page.locator("#save")).to_have_text("Saved")
    assert [answer.label for answer in ratings.assignments.answered()] == ["3"]


def test_the_labels_of_pairs_are_not_its_labels(ratings, anna):
    with pytest.raises(BadInput, match="Choose from: 1, 2, 3, undecided, bad"):
        answer_next(anna, ratings, "same")


def test_its_digits_are_not_read_as_durels(rated, huwic):
    assert sorted(rated.items.values_list("lemma", "resolution", "final_label")) == [
        ("hideg", "disputed", ""),
        ("sötét", "unanimous", "3"),
        ("édes", "unanimous", "1"),
    ]
    agreement = huwic("agreement", "ratings", "--json")
    assert (agreement["observed"], agreement["level"]) == (pytest.approx(2 / 3), "ordinal")


def test_it_is_adjudicated_and_released(rated, judge, client, huwic, tmp_path):
    assert huwic("export", "ratings", tmp_path, "--format", "tsv", "--json")["items"] == 2

    client.force_login(judge)
    decision = reverse("item-ruling", args=[rated.items.get(lemma="hideg").pk])
    assert 'value="2"' in client.get(decision).text
    client.post(decision, {"choice": "2", "decisions_seen": 0})

    figures = huwic("export", "ratings", tmp_path, "--format", "tsv", "--json")
    assert figures == {"version": 2, "items": 3}
    assert (tmp_path / "ratings.tsv").read_text("utf-8") == "édes\t1\nhideg\t2\nsötét\t3\n"
    assert (tmp_path / "README.md").read_text("utf-8") == "# 3 ratings\n"
    with pytest.raises(BadInput, match="Choose from: tsv"):
        huwic("export", "ratings", tmp_path, "--format", "superglue")


def test_every_tab_opens_and_none_speaks_of_pairs(rated, admin, client, finish_job):
    client.force_login(admin)
    client.post(reverse("campaign-releases", args=["ratings"]))
    finish_job(Job.objects.get())

    overview = client.get(rated.get_absolute_url()).text
    tabs = re.findall(r'href="(.*?)"', re.search(r'<nav class="tabs".*?</nav>', overview, re.S)[0])
    texts = {}
    for url in (*tabs, reverse("campaign-results", args=["ratings"]), reverse("campaign-list")):
        response = client.get(url)
        assert response.status_code == 200, url
        texts[url] = re.sub("<.*?>", " ", response.text)
    assert len(tabs) == 5
    assert "ratings.tsv" in texts[reverse("campaign-releases", args=["ratings"])]
    assert "Rating" in texts.pop(reverse("campaign-list"))
    for url, text in texts.items():
        assert not re.search("same sense|“same”|presupposed|DURel", text, re.I), url
    assert client.get(reverse("campaign-items", args=["ratings"])).status_code == 404


def test_an_unknown_task_is_an_error(db):
    for name in ("", "rating"):
        with pytest.raises(Refused, match="There is no task"):
            _ = Campaign(task_name=name).task


def test_nothing_outside_a_task_names_one():
    """import-linter sees to imports. This sees to names in strings and templates."""
    shared = [path.split(".")[1] for path in FEATURES if path not in TASKS.values()]
    naming = re.compile(rf"""task\w* *(==|!=|in) *["'(]|["']({"|".join(TASKS)})/""")
    files = [
        file
        for feature in shared
        for pattern in (f"annotation/{feature}/**/*.py", f"templates/{feature}/*.html")
        for file in ROOT.glob(pattern)
    ]
    assert len(files) > 50
    assert [file.name for file in files if naming.search(file.read_text("utf-8"))] == []
