"""The method `classes` through the entrances, and the ranking that every method gets."""

from unittest.mock import Mock

import pytest
from django.urls import reverse

from huwic_base.deleting import delete_unless_used
from huwic_base.errors import BadInput
from huwic_base.jobs.models import Job
from induction.core.classes.model import ClassModel
from induction.core.runs.parameters import Parameters
from induction.core.runs.pipeline import induce
from induction.review.models import Inventory
from induction.review.services.inventories import create_inventory
from induction.runs.models import Run, StoredSpace
from induction.runs.selectors import stored_space

FIGURES = ("adjectives", "edges", "cliques", "ambiguous", "after_rules")


@pytest.fixture
def corpus(add_corpus, made_up_phrases, write_tagged, tmp_path):
    sentences = [f"{adjective}/ADJ {noun}/NOUN" for adjective, noun in made_up_phrases * 2]
    return add_corpus("made-up", write_tagged(tmp_path / "a.conllu", sentences), language="en")


def test_it_is_the_default_and_needs_no_vectors(huwic, corpus):
    figures = huwic("induce", "found", "--corpus", corpus, "--json")
    assert [figures[name] for name in FIGURES[1:]] == [4, 2, 1, 1]
    run = Run.objects.get()
    first, second = run.candidates.all()
    assert (run.method, first.adjective, first.rank) == ("classes", "sharp", 1)
    assert second.pair_confidences == pytest.approx([first.confidence, 0], abs=0.005)
    assert first.noun_classes == [first.nouns]


def test_its_graph_links_an_adjective_to_its_near_synonyms(huwic, corpus, linguist, client_of):
    huwic("induce", "found", "--corpus", corpus)
    edges = Run.objects.get().load_graph().neighbourhood("sharp").edges
    linked = {edge.b for edge in edges if edge.linked}
    assert linked == {"honed", "pointed", "caustic", "scathing"}
    row = create_inventory(name="senses", run=Run.objects.get()).adjectives.get()
    assert "scathing" in client_of(linguist).get(f"{row.get_absolute_url()}graph/").text


def test_a_parameter_of_another_method_chooses_that_method(huwic, corpus):
    huwic("induce", "found", "--corpus", corpus, "--neighbours", 2)
    assert Run.objects.get().method == "sparse"
    with pytest.raises(BadInput, match="needs vectors"):
        huwic("induce", "other", "--corpus", corpus, "--cutoff", 0.7)


@pytest.mark.parametrize(
    "grid", ["min-confidence=0.1,0.999", "min-pair-freq=1,9", "min-noun-freq=1,999"]
)
def test_a_sweep_narrows_what_it_finds(huwic, corpus, grid):
    points = huwic("sweep", "grid", "--corpus", corpus, grid, "--json")["points"]
    assert [point["figures"]["ambiguous"] for point in points] == [1, 0]


def test_the_form_offers_it_first_and_a_tiny_corpus_is_no_error(
    admin, client_of, add_corpus, write_tagged, tmp_path, finish_job
):
    add_corpus("tiny", write_tagged(tmp_path / "a.conllu", ["éles/ADJ kés/NOUN"]))
    client = client_of(admin)
    assert client.get("/new/run/").context["form"].initial["method"] == "classes"
    client.post("/new/run/", {"name": "none", "corpus": "tiny", "method": "classes"})
    finish_job(Job.objects.latest("id"))
    assert "This run found no candidate" in client.get("/runs/none/").text


def test_the_api_gives_a_clique_run_ranked_and_grouped(linguist, client_of, demo_run):
    rows = client_of(linguist).get("/api/v1/runs/first/candidates/").json()["results"]
    confidences = [row["confidence"] for row in rows]
    assert confidences == sorted(confidences, reverse=True)
    assert confidences[0] > confidences[-1]
    for row in rows:
        assert sorted(noun for own in row["noun_classes"] for noun in own) == sorted(row["nouns"])


def test_a_sweep_builds_one_model_for_many_points(huwic, corpus, monkeypatch):
    build = Mock(wraps=ClassModel)
    monkeypatch.setattr("induction.core.runs.pipeline.ClassModel", build)
    grid = "min-pair-freq=" + ",".join(map(str, range(1, 13)))
    points = huwic("sweep", "grid", "--corpus", corpus, grid, "--json")["points"]
    assert [point["parameters"]["min_pair_freq"] for point in points] == list(range(1, 13))
    assert build.call_count == 2


def test_its_defaults_work_on_the_demo_corpus(demo_corpus):
    assert induce(demo_corpus.index, None, Parameters("classes")).figures.ambiguous


def test_runs_keep_one_collocate_space_which_goes_with_the_corpus(
    huwic, corpus, django_capture_on_commit_callbacks
):
    assert stored_space(corpus, None) is None
    huwic("induce", "first", "--corpus", corpus, "--neighbours", 2)
    huwic("induce", "second", "--corpus", corpus)
    found = stored_space(corpus, None).classes({"knife": 1, "soup": 3, "axe": 1})
    assert found == [("soup",), ("axe", "knife")]

    folder = StoredSpace.objects.get().path
    with django_capture_on_commit_callbacks(execute=True):
        for thing in (*Run.objects.all(), corpus):
            delete_unless_used(thing)
    assert not folder.exists()


def test_senses_without_near_synonyms_are_shown_exported_and_imported(
    huwic, add_corpus, made_up_phrases, write_tagged, tmp_path, linguist, client_of
):
    phrases = [(a, n) for a, n in made_up_phrases * 2 if a not in {"caustic", "honed"}]
    set_aside = {"pointed": "such", "scathing": "other"}
    sentences = [f"{set_aside.get(a, a)}/ADJ {n}/NOUN" for a, n in phrases * 2]
    bare = add_corpus("bare", write_tagged(tmp_path / "a.conllu", sentences), language="en")
    figures = huwic("induce", "found", "--corpus", bare, "--json")
    assert [figures[name] for name in FIGURES[1:]] == [0, 0, 1, 1]

    run, client = Run.objects.get(), client_of(linguist)
    assert client.get(run.get_absolute_url()).text.count('<td class="word">–</td>') == 2
    path = tmp_path / "cliques.txt"
    path.write_bytes(client.get(reverse("api-run-cliques", args=["found"])).content)
    assert path.read_text("utf-8").count("sharp : sharp\n") == 2
    huwic("inventory", "import", "again", str(path), "--language", "en")
    assert [sense.nouns for sense in Inventory.objects.get().adjectives.get().entry.senses] == [
        tuple(candidate.nouns) for candidate in run.candidates.all()
    ]
    row = create_inventory(name="senses", run=run).adjectives.get()
    assert "sharp" in client.get(f"{row.get_absolute_url()}graph/").text
