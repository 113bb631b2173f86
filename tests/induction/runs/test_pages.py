import re
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html
from playwright.sync_api import expect

from huwic_base.jobs.models import Job
from induction.core.runs.methods.registry import METHODS
from induction.corpus.models import Corpus
from induction.runs.models import Candidate, Run
from induction.runs.selectors import _differences
from induction.runs.tags import WORDS_SHOWN
from induction.vectors.models import Vectors


def test_the_form_without_a_corpus_says_how_to_get_one(admin, client_of):
    assert "Add a corpus" in client_of(admin).get("/new/run/").text


def test_vectors_trained_on_too_little_text_are_not_suggested(admin, client_of, demo_vectors):
    client = client_of(admin)
    small = {"words": 9, "dimensions": 2, "training": {}, "warnings": ["Too small."]}
    Vectors.objects.create(name="small", **small)
    assert client.get("/new/run/").context["form"]["vectors"].value() == demo_vectors.name
    assert client.get("/new/run/?vectors=small").context["form"]["vectors"].value() == "small"


def test_a_candidates_nouns_stay_text_and_lead_to_their_sentences(linguist, client_of, demo_run):
    best = demo_run.candidates.first()
    best.nouns += [f"<b>{number}" for number in range(WORDS_SHOWN)]
    best.members, best.class_numbers = ["<u>"], [0] * len(best.nouns)
    best.save()
    client = client_of(linguist)
    row = (
        html.fromstring(client.get("/runs/first/").text)
        .find_class("candidates")[0]
        .find("tbody/tr")
    )
    links = row.findall(".//a")
    assert [link.text for link in links] == best.nouns
    assert row.findtext(".//summary") == f"+{len(best.nouns) - WORDS_SHOWN}"
    assert row.findtext("td") == "<u>"
    assert f"<mark>{best.adjective} " in client.get(links[0].get("href")).text.lower()


def test_a_wrong_parameter_is_shown_beside_its_field(admin, client_of, demo_corpus):
    typed = {"name": "a", "corpus": demo_corpus.name, "method": "sparse", "smoothing": "1"}
    form = client_of(admin).post("/new/run/", typed).context["form"]
    assert "below 1" in form.errors["smoothing"][0]
    assert "<code>min-adj-freq</code>" in str(form)
    typed |= {"smoothing": "", "neighbours": "2, few"}
    form = client_of(admin).post("/new/sweep/", typed).context["form"]
    assert "must be whole numbers" in form.errors["neighbours"][0]


@pytest.mark.parametrize("url", ["/runs/", "/runs/first/", "/runs/first/comparison/?with=first"])
def test_queries_do_not_grow_with_the_rows(linguist, client_of, demo_run, add_run, url):
    client = client_of(linguist)
    with CaptureQueriesContext(connection) as few:
        client.get(url)
    queries = len(few)
    add_run("second")
    Candidate.objects.bulk_create(
        Candidate(
            run=demo_run,
            position=n,
            adjective=f"a{n // 2}",
            standing=2,
            rank=n,
            confidence=0,
            members=[],
            nouns=[],
            class_numbers=[],
        )
        for n in range(1000, 1500)
    )
    _differences.cache_clear()  # Only here does a run ever change.
    with CaptureQueriesContext(connection) as many:
        assert client.get(url).status_code == 200
    assert len(many) == queries


def test_the_comparison_is_filtered_by_difference(linguist, client_of, demo_run, add_run):
    add_run("strict", min_noun_freq=10**6)
    client, url = client_of(linguist), "/runs/first/comparison/?with=strict&difference="
    assert client.get(f"{url}only_first").context["page"].paginator.count >= 12
    assert "No adjective matches" in client.get(f"{url}same").text


def test_page_and_plot_show_the_point_that_hit_the_cap(linguist, client_of, demo_sweep):
    client, query = client_of(linguist), "?along=max_cliques&figure=cliques"
    assert "Stopped at the cap" in client.get(f"/sweeps/grid/{query}").text
    plot = client.get(f"/sweeps/grid/plot.svg{query}").text
    texts = set(re.findall(r">([^<>]+)</text>", plot))
    assert texts >= {
        "Stopped at the cap",
        "Cap on cliques",
        "Cliques",
        "Min. adjective frequency 3",
    }


def test_deleting_used_vectors_is_refused_with_the_run(admin, client_of, demo_run, demo_vectors):
    Run.objects.update(vectors=demo_vectors)
    response = client_of(admin).post("/vectors/counts/delete/")
    assert (response.status_code, "run “first”" in response.text) == (409, True)


def test_from_vectors_through_a_sweep_to_a_runs_candidates(
    page_of, admin, vectors_file, finish_job
):
    page = page_of(admin)

    def start(button, name):
        page.get_by_label("Name").fill(name)
        page.get_by_role("button", name=button).click()
        page.wait_for_url(re.compile("/jobs/"))
        finish_job(Job.objects.latest("id"))
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()

    page.goto("/new/vectors/")
    page.get_by_label("File").set_input_files(vectors_file)
    start("Add", "counts")
    page.get_by_label("Word").fill("éles")
    page.keyboard.press("Enter")
    expect(page.locator(".nearest tbody tr")).to_have_count(20)

    page.goto("/new/sweep/")
    page.get_by_label("Sparse").check()
    page.get_by_label("Neighbours").fill("2 3")
    page.get_by_label("Min. adjective frequency").fill("3")
    start("Start", "grid")
    page.get_by_label("Figure").select_option("cliques")
    expect(page.locator("#plot img")).to_have_attribute("src", re.compile("figure=cliques"))

    page.get_by_role("link", name="Run this").first.click()
    expect(page.get_by_label("Neighbours")).to_have_value("2")
    start("Start", "chosen")
    page.get_by_label("Find an adjective").fill("nehez")
    expect(page.locator(".candidates tbody th .word")).to_have_text(["nehéz"])
    link = page.get_by_role("link", name="Make an inventory")
    expect(link).to_have_attribute("href", re.compile(r"\?run=chosen$"))


def test_an_emptied_parameter_takes_the_suggested_value(admin, client_of, demo_corpus):
    client, typed = client_of(admin), {"name": "a", "corpus": demo_corpus.name, "method": "sparse"}
    suggested = client.get("/new/run/", typed).context["form"]["min_noun_freq"].value()
    client.post("/new/run/", typed)
    client.post("/new/sweep/", typed | {"neighbours": "2 3"})
    sweep, run = (job.arguments for job in Job.objects.all()[:2])
    assert run["parameters"]["min_noun_freq"] == sweep["points"][0]["min_noun_freq"] == suggested
    assert suggested != 50
    assert "held by a job" in client.post("/new/run/", typed).context["form"].errors["name"][0]


def test_the_form_keeps_what_was_typed(admin, page_of, demo_corpus):
    counts = dict.fromkeys(Corpus.COUNTS, 91_400_000)
    Corpus.objects.create(name="large", language="hu", **counts)
    page = page_of(admin)
    page.goto("/new/run/?corpus=demo")
    page.get_by_label("Sparse").check()
    page.get_by_label("Neighbours").fill("7")
    page.get_by_label("Corpus").select_option("large")
    expect(page.get_by_label("Min. noun frequency")).to_have_value("50")
    expect(page.get_by_label("Neighbours")).to_have_value("7")
    page.get_by_role("link", name="Jobs").click()
    page.wait_for_url("**/jobs/")
    page.go_back()
    expect(page.get_by_label("Sparse")).to_be_checked()
    expect(page.get_by_label("Neighbours")).to_have_value("7")


def test_a_page_of_candidates_ends_between_words(linguist, client_of, demo_run, monkeypatch):
    monkeypatch.setattr("induction.runs.pages.runs.WORDS_PER_PAGE", 3)
    client, every = client_of(linguist), list(demo_run.candidates.all())
    numbers = client.get("/runs/first/").context["page"].paginator.page_range
    pages = [list(client.get(f"/runs/first/?page={n}").context["candidates"]) for n in numbers]
    assert [row for rows in pages for row in rows] == every
    assert all(one[-1].adjective != other[0].adjective for one, other in pairwise(pages))

    monkeypatch.setattr("induction.runs.pages.runs.CANDIDATES_PER_WORD", 1)
    link = re.search(r'href="(\?word=.*?)">All \d+ candidates', client.get("/runs/first/").text)[1]
    assert list(client.get(f"/runs/first/{link}&page=2").context["candidates"]) == [every[1]]


@pytest.mark.parametrize(("method", "lacks"), [("dense", "neighbours"), ("sparse", "cut-off")])
def test_advice_names_only_the_methods_own_parameters(method, lacks):
    assert lacks not in METHODS[method].empty_advice + METHODS[method].cap_advice
