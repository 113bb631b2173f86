import math
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from huwic_base.jobs.models import Job
from huwic_base.jobs.services import cancel
from induction.corpus.services import find_relations

NOM, ACC, FINITE = "Case=Nom", "Case=Acc", "Number=Sing|Person=3|VerbForm=Fin"
FILES = {
    "press/a.conllu": [
        f"Az/DET új/ADJ kormány/NOUN/kormány/{NOM} tűnik/VERB/tűnik/{FINITE} fel/ADV",
        f"Egy/DET uj/ADJ kormány/NOUN/kormány/{NOM} dönt/VERB/dönt/{FINITE}",
    ],
    "press/b.conllu": [
        f"Fogja/VERB/fog/{FINITE} a/DET <b>/ADJ/nagy/_ kormányt/NOUN/kormány/{ACC}",
        f"Kormány/NOUN/kormány/{NOM} !/PUNCT",
    ],
    "prose.conllu": [
        f"Bár/SCONJ új/ADJ vár/NOUN/vár/{NOM} feltűnik/VERB/feltűnik/{FINITE}",
        f"Péter/PROPN vár/VERB/vár/{FINITE}",
        f"Anna/PROPN vár/VERB/vár/{FINITE}",
    ],
}
API = "/api/v1/corpora/c/"


@pytest.fixture
def corpus(add_corpus, write_tagged, tmp_path):
    (tmp_path / "texts/press").mkdir(parents=True)
    for name, sentences in FILES.items():
        write_tagged(tmp_path / "texts" / name, sentences)
    return add_corpus("c", tmp_path / "texts")


@pytest.fixture
def api(corpus, linguist, client_of, finish_job):
    finish_job(find_relations(corpus, linguist))
    return client_of(linguist)


def lines(api, **query):
    return api.get(f"{API}concordance/", query).json()["results"]


def first_words(api, **query):
    return [line["text"].split()[0] for line in lines(api, **query)]


def test_a_sketch_counts_all_spellings_by_relation(api):
    sketch = api.get(f"{API}sketch/?lemma=Kormany").json()
    assert (sketch["word"]["lemma"], sketch["word"]["frequency"]) == ("kormány", 4)
    relations = {each["relation"]: each for each in sketch["relations"]}
    assert {name: each["count"] for name, each in relations.items()} == {
        "adjective": 3,
        "subject_of": 2,
        "object_of": 1,
    }
    assert relations["adjective"]["collocates"][0] == {
        "collocate": "adjective:új",
        "lemma": "új",
        "count": 2,
        "log_dice": pytest.approx(14 + math.log2(2 * 2 / (4 + 3))),
    }
    for each in relations.values():
        for row in each["collocates"]:
            found = lines(api, adjective="kormány", pos="NOUN", noun=row["collocate"])
            assert len(found) == row["count"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("var", [("vár", "VERB"), ("vár", "NOUN")]),
        ("uj", [("új", "ADJ")]),
        ("foltunik", [("feltűnik", "VERB")]),
        ("föltűnik", [("feltűnik", "VERB")]),
        ("tűnik föl", [("feltűnik", "VERB")]),
        ("korm", []),
    ],
)
def test_the_words_that_a_lemma_may_be_are_offered(api, typed, words):
    found = api.get(f"{API}sketch/", {"lemma": typed}).json()["words"]
    assert [(word["lemma"], word["pos"]) for word in found] == words


def test_a_whole_concordance_has_every_token_and_is_sorted_and_filtered(api):
    word = {"adjective": "kormány", "pos": "NOUN"}
    assert first_words(api, **word) == ["Az", "Egy", "Fogja", "Kormány!"]
    assert first_words(api, **word, sort="left") == ["Egy", "Az", "Fogja", "Kormány!"]
    assert first_words(api, **word, sort="right") == ["Egy", "Az", "Kormány!", "Fogja"]
    folder = lines(api, **word)[0]["source"].removesuffix("/a.conllu")
    assert first_words(api, **word, source=f"{folder}/b.conllu") == ["Fogja", "Kormány!"]
    assert first_words(api, adjective="új", source=folder) == ["Az", "Egy"]
    refused = api.get(f"{API}concordance/", {**word, "source": folder[:-1]})
    assert (refused.status_code, refused.json()["field"]) == (400, "source")


def test_a_separated_preverb_is_given(api):
    apart, whole = lines(api, adjective="feltűnik", pos="VERB")
    assert apart["text"][apart["start"] : apart["end"]] == "tűnik"
    assert apart["text"][apart["preverb_start"] : apart["preverb_end"]] == "fel"
    assert (whole["preverb_start"], whole["noun_start"]) == (None, None)


def test_the_page_says_when_it_sorts_a_sample_and_keeps_text_as_text(api, monkeypatch):
    url = "/corpora/c/concordance/?lemma=kormány"
    assert "&lt;b&gt;" in api.get(url).text
    assert "<b>" not in api.get("/corpora/c/sketch/?lemma=<b>").text
    monkeypatch.setattr("induction.corpus.selectors.concordance.MAX_SORTED", 2)
    assert "Sorting takes 2 of them" in api.get(f"{url}&sort=left").text
    assert "Sorting takes" not in api.get(url).text


def test_only_nouns_and_verbs_start_a_job_and_a_cancelled_one_rests(corpus, linguist, client_of):
    client, jobs = client_of(linguist), Job.objects.filter(kind="find-relations")
    assert client.get(f"{API}sketch/?lemma=új&pos=ADJ").status_code == 200
    assert "kormány" in client.get("/corpora/c/sketch/?lemma=új&pos=ADJ").text
    assert not jobs.exists()
    for route in ("sketch/?lemma=új", "concordance/?adjective=vár&pos=VERB"):
        reply = client.get(API + route)
        assert (reply.status_code, reply.json()["id"]) == (202, jobs.get().pk)
    cancel(jobs.get())
    assert "try again" in client.get("/corpora/c/relations/").text
    assert jobs.count() == 1


def test_from_the_corpus_to_a_sorted_concordance_by_keyboard(page_of, corpus, linguist, finish_job):
    page = page_of(linguist)
    page.goto(corpus.get_absolute_url())
    page.get_by_role("link", name="Word sketch").click()
    page.get_by_role("searchbox").fill("feltunik")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("fill in by itself")
    finish_job(Job.objects.get(kind="find-relations"))

    page.get_by_role("link", name="kormány").press("Enter")
    expect(page.locator("summary mark")).to_have_text(["tűnik", "fel"])
    expect(page.locator("summary b")).to_have_text("kormány")
    page.locator("summary").press("Enter")
    expect(page.locator("blockquote")).to_contain_text("Egy uj kormány dönt")
    for key in "cr":
        page.wait_for_load_state()
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.locator("summary > mark")).to_have_text(["tűnik", "feltűnik"])
    assert len({mark.bounding_box()["x"] for mark in page.locator("summary > mark").all()}) == 1

    page.get_by_label("Source").select_option(index=page.locator("option").count() - 1)
    page.get_by_role("button", name="Filter").press("Enter")
    expect(page.locator("summary > mark")).to_have_text(["feltűnik"])
    assert "sort=right" in page.url


def test_review_and_samples_link_to_the_sketch(
    demo_inventory, open_sample, anna, linguist, client_of
):
    sample = open_sample()
    for word in (demo_inventory.adjectives.first(), sample.words.first()):
        link = f"/corpora/demo/sketch/?lemma={quote(word.lemma)}&amp;pos="
        assert link in client_of(linguist).get(word.get_absolute_url()).text
    assert "/sketch/" not in client_of(anna).get(word.get_absolute_url()).text
