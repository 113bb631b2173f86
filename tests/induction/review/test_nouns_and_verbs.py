"""From a run to an exported inventory, on the demo's model-written sentences."""

import re
from unittest.mock import Mock

import lxml.html
import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.files.base import ContentFile
from playwright.sync_api import expect

from huwic_base.errors import BadFile, BadInput, Refused
from huwic_base.jobs.models import Job
from huwic_base.uploads import Files
from huwic_site.demo.project import CLASS_PARAMETERS, NOUNS_AND_VERBS
from induction.core.classes.model import ClassModel
from induction.core.corpus.relations.building import build_relations
from induction.core.corpus.word_classes import WordClass
from induction.core.review.edits.decisions import AcceptAll, FollowRules, SetAsideOrKeep
from induction.core.review.edits.shaping import AddNouns, AddSense
from induction.core.review.formats.registry import FORMATS
from induction.review.models import Inventory
from induction.review.selectors.concordance import lines_of_nouns
from induction.review.selectors.exporting import export
from induction.review.services import inventories, launching, merging
from induction.review.services.adjectives import add_adjective, edit_adjective
from induction.runs.models import Run, Sweep
from induction.runs.services.launching import launch_run, launch_sweep

LEMMAS = {"NOUN": "levél", "VERB": "felvesz"}


@pytest.fixture
def corpus(add_corpus):
    return add_corpus("texts", NOUNS_AND_VERBS)


@pytest.fixture
def word_of(corpus, finish_job):
    """The one word of a new run and inventory, which are named after the part of speech."""

    def word_of(pos):
        job = launch_run(name=pos, corpus=corpus, pos=pos, parameters=CLASS_PARAMETERS, user=None)
        finish_job(job)
        made = inventories.create_inventory(name=pos, run=Run.objects.named(pos))
        return made.adjectives.get(lemma=LEMMAS[pos])

    return word_of


@pytest.fixture
def verb(word_of):
    return word_of("VERB")


def edited(word, edit):
    return edit_adjective(adjective=word, edit=edit, user=None)


def test_the_page_and_the_api_take_a_part_of_speech(corpus, admin, client_of, finish_job):
    client = client_of(admin)
    form = client.get("/new/run/?pos=VERB&method=sparse").text
    assert "Min. verb frequency" in form
    assert 'value="sparse"' not in form

    client.post("/new/run/", {"name": "a", "corpus": "texts", "pos": "VERB", "method": "classes"})
    finish_job(Job.objects.latest("id"))
    client.post("/api/v1/runs/", {"name": "b", "corpus": "texts", "pos": "n"}, format="json")
    finish_job(Job.objects.latest("id"))
    runs = client.get("/api/v1/runs/").json()["results"]
    assert {run["name"]: run["pos"] for run in runs} == {"a": "VERB", "b": "NOUN"}
    assert client.get("/api/v1/runs/a/comparison/b/").status_code == 400


@pytest.mark.parametrize(
    ("given", "message"),
    [({"pos": "v", "method": "sparse"}, "Choose from: classes"), ({"pos": "r"}, "a, n or v")],
)
def test_what_no_method_serves_is_refused(corpus, given, message):
    with pytest.raises(BadInput, match=message):
        launch_run(name="a", corpus=corpus, parameters={}, user=None, **given)


def test_a_sweep_finds_the_relations_once(corpus, finish_job):
    grid = {"min_confidence": [0.001, 0.9999]}
    finish_job(launch_sweep(name="a", corpus=corpus, pos="n", parameters=grid, user=None))
    assert [point.figures["ambiguous"] for point in Sweep.objects.get().points.all()] == [1, 0]
    assert sorted(stored.pos for stored in corpus.relations.all()) == ["NOUN", "VERB"]


@pytest.mark.parametrize(("language", "foreign"), [("en", "noun|adjective"), ("hu", "főn|mellékn")])
def test_a_verbs_pages_speak_of_verbs(verb, admin, client_of, language, foreign):
    word = edited(verb, AddSense(nouns=("gyár",)))
    word = edited(word, FollowRules())
    page, inventory = word.get_absolute_url(), word.inventory.get_absolute_url()
    tabs = ("", "settings/", "merge/?run=VERB", "bulk/?action=reject_open")
    for url in ("/runs/VERB/", page, f"{page}spellings/", *(inventory + tab for tab in tabs)):
        response = client_of(admin).get(url, headers={"Accept-Language": language})
        assert response.status_code == 200
        read = "//text()[not(ancestor::script)] | //@title | //@placeholder | //@aria-label"
        texts = lxml.html.fromstring(response.text).xpath(read)
        assert [text for text in texts if re.search(rf"(?i){foreign}|\bobject:", text)] == [], url


def test_a_verbs_run_reports_its_stages_in_their_words(corpus, tmp_path):
    verbs, progress = build_relations(corpus.index, "VERB", tmp_path / "verbs"), Mock()
    ClassModel.of_corpus(verbs, progress=progress).induce(progress=progress)
    assert [call.args[0] for call in progress.stage.call_args_list] == [
        "Comparing collocates by their verbs",
        "Finding each verb's neighbours",
        "Grouping each verb's collocates",
    ]


def test_a_runs_collocate_leads_to_its_sentences(verb, linguist, client_of):
    client = client_of(linguist)
    (link,) = lxml.html.fromstring(client.get("/runs/VERB/").text).xpath(
        "//a[text()='sofőr']/@href"
    )
    page = client.get(link).text
    assert "Sürgősen" in page
    assert "kisfiú" not in page


def test_a_separated_preverb_is_marked(verb, linguist, client_of):
    client, query = client_of(linguist), "lines/?noun=object:sofőr"
    page = client.get(verb.get_absolute_url() + query).text
    assert "Sürgősen <mark>fel</mark> kell <mark>venni</mark> egy <mark>sofőrt</mark>." in page
    (line,) = client.get(f"/api/v1{verb.get_absolute_url()}{query}").json()["results"]
    assert line["text"][line["start"] : line["end"]] == "venni"
    assert line["text"][line["preverb_start"] : line["preverb_end"]] == "fel"


def test_a_sentence_with_two_collocates_is_shown_once(verb):
    lines = lines_of_nouns(verb, ["object:munkás", "subject:gyár"])
    assert [line.usage.sentence.text for line in lines] == ["A gyár tavaly száz munkást vett fel."]


def test_a_typed_lemma_gets_its_relation(verb):
    word = edited(verb, AddNouns(1, ("Gyár", "object:jegy")))
    assert word.entry.sense(1).nouns[-2:] == ("subject:gyár", "object:jegy")
    with pytest.raises(BadInput, match="“jegyző” needs a relation"):
        edited(word, AddNouns(1, ("jegyző",)))
    with pytest.raises(Refused, match="needs a relation"):
        edited(word, AddNouns(1, ("object_of:ír",)))


def test_a_vague_lemma_is_vague_in_every_relation(verb):
    word = edited(verb, AddSense(nouns=("object:dolog", "subject:dolog", "subject:gyár")))
    assert "3.b" in word.findings
    assert edited(word, FollowRules()).entry.senses[-1].reason == "Too few collocates (3.a, 3.b)"


def test_word_classes_go_by_the_part_of_speech(verb, word_of):
    nouns = word_of("NOUN").inventory
    assert add_adjective(inventory=nouns, lemma="hétfő").word_class == "date"
    assert add_adjective(inventory=nouns, lemma="fajta").word_class == ""
    assert add_adjective(inventory=verb.inventory, lemma="kell").word_class == "auxiliary"
    with pytest.raises(Refused, match="no verb is in the word class colour"):
        edited(verb, SetAsideOrKeep(WordClass.COLOUR, set_aside=True))


def test_an_inventory_has_one_part_of_speech(verb, word_of):
    with pytest.raises(BadInput, match="another part of speech"):
        merging.merge_run(inventory=verb.inventory, run=word_of("NOUN").run)
    mixed = ContentFile("ír : ír\nobject:levél, object:vers, toll\n".encode(), "mixed.txt")
    with pytest.raises(BadFile, match=r"mixed\.txt.*“toll” needs a relation"):
        inventories.import_inventory(name="mixed", file=mixed)


@pytest.mark.parametrize("pos", LEMMAS)
def test_every_format_keeps_the_part_of_speech(word_of, pos):
    word = edited(word_of(pos), AcceptAll())
    for suffix in FORMATS:
        file = ContentFile(export(word.inventory, suffix), f"x.{suffix}")
        again = inventories.import_inventory(name=suffix, file=file).adjectives.get()
        assert (again.inventory.pos, again.frequency) == (pos, word.frequency)
        assert [s.nouns for s in again.entry.senses] == [s.nouns for s in word.entry.senses]


def test_a_corpus_is_indexed_when_an_inventory_first_needs_it(
    corpus, add_corpus, finish_job, tmp_path
):
    path = tmp_path / "verbs.txt"
    path.write_text("visel : visel\nobject:kabát, object:sapka\n")
    finish_job(launching.launch_import(name="verbs", files=Files([path]), user=None))
    inventory = Inventory.objects.named("verbs")
    assert inventory.adjectives.get().frequency == 6

    both = [corpus, add_corpus("more", NOUNS_AND_VERBS)]
    settings = {"corpora": both, "vectors": None, "vague_nouns": []}
    finish_job(launching.launch_evidence_change(inventory, **settings, user=None))
    assert inventory.adjectives.get().frequency == 12


def test_a_collocate_is_found_by_its_lemma_and_sorted(verb, linguist, page_of):
    page = page_of(linguist)
    page.goto(verb.get_absolute_url())
    page.keyboard.type("/hitel")
    page.keyboard.press("Enter")
    expect(page.locator("#concordance mark").last).to_have_text("hitelt vettek fel")
    page.keyboard.press("Shift+S")
    expect(page.locator("#split-dialog .subject")).to_have_text("hitel")
    page.keyboard.press("Enter")
    expect(page.locator(".sense").last.locator("[data-noun]")).to_have_text(["hitelobj."])
    assert Axe().run(page).response["violations"] == []
