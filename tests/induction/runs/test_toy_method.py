"""A method that the product does not know needs only to be registered."""

import json
import runpy

import numpy as np
import pytest
from lxml import html
from typer.testing import CliRunner

from huwic_base.errors import BadInput
from huwic_base.jobs.models import Job
from huwic_base.options import Range
from induction.core.classes.candidates import CandidateSense
from induction.core.runs.graph import Arcs, Graph
from induction.core.runs.methods.base import MIN_ADJ_FREQ, Method, MethodResult, Parameter
from induction.core.runs.methods.registry import METHODS
from induction.core.runs.parameters import Parameters
from induction.core.runs.pipeline import induce
from induction.review.services.inventories import create_inventory
from induction.runs.models import Run


class Alphabet(Method):
    """An adjective's first and last nouns are its senses; the next adjectives name them."""

    name = "alphabet"
    label = "Alphabet"
    meaning = "splits the nouns by their spelling"
    parameters = (
        MIN_ADJ_FREQ,
        Parameter(
            "sense_size", "Size", "Nouns in a sense.", Range(int, 1, 99), 2, sweep_values=(2, 99)
        ),
    )
    parts_of_speech = ("ADJ",)

    def find(self, inputs, parameters):
        rows, size = inputs.frequent_rows(parameters.min_adj_freq), parameters.sense_size
        words = [inputs.counts.adjectives[row] for row in rows]
        candidates, links = [], []
        for at, (word, counts) in enumerate(inputs.index.pair_counts(words).items()):
            nouns = sorted(counts)
            if len(nouns) >= 2 * size:
                for other, own in ((at - 1, nouns[:size]), (at - 2, nouns[-size:])):
                    candidates.append(CandidateSense(word, (word, words[other]), tuple(own)))
                    links.append((at, other % len(words)))
        sources, targets = np.array(links, dtype=int).reshape(-1, 2).T
        arcs = Arcs(sources, targets, np.ones(len(links)), np.full(len(links), True))
        return MethodResult(candidates, Graph.from_arcs(words, [arcs], cutoff=1), len(rows))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(METHODS, "alphabet", Alphabet())


@pytest.fixture
def command(db):
    """Makes the commands anew, as a process would that starts with the method registered."""
    app = runpy.run_module("induction.runs.commands")["app"]

    def run(*arguments):
        result = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


def sense_sizes(run):
    return {len(candidate.nouns) for candidate in run.candidates.all()}


def test_from_python_its_candidates_are_ranked_and_counted(demo_corpus):
    found = induce(demo_corpus.index, None, Parameters("alphabet", sense_size=3))
    assert {len(sense.nouns) for sense in found.candidates} == {3}
    assert found.figures.ambiguous == len(found.adjectives)
    assert found.adjectives[0].confidence > found.adjectives[-1].confidence


def test_its_parameter_is_its_own():
    with pytest.raises(BadInput, match=r"sense-size is 100, but must be .* from 1 to 99"):
        Parameters("alphabet", sense_size=100)
    with pytest.raises(BadInput, match="“sparse” has no parameter sense-size"):
        Parameters("sparse", sense_size=3)


@pytest.mark.parametrize(
    ("attribute", "value", "message"),
    [("needs_vectors", True, "needs vectors"), ("parts_of_speech", ["VERB"], "does not serve")],
)
def test_what_it_needs_is_checked_before_a_job_starts(
    admin, client_of, demo_corpus, monkeypatch, attribute, value, message
):
    monkeypatch.setattr(Alphabet, attribute, value)
    typed = {"name": "a", "corpus": demo_corpus.name, "method": "alphabet"}
    assert message in client_of(admin).post("/new/run/", typed).text
    assert not Job.objects.filter(kind="induce").exists()


def test_a_name_that_an_inventory_could_not_store_is_refused(monkeypatch):
    monkeypatch.setattr(Alphabet, "name", "a_to_z")
    with pytest.raises(ValueError, match="letters from a to z"):
        Alphabet()


def test_the_api_suggests_and_runs_it(admin, client_of, demo_corpus, finish_job):
    api = client_of(admin)
    suggested = api.get(f"/api/v1/corpora/{demo_corpus}/parameters/").json()
    assert suggested["alphabet"] == {"min_adj_freq": 1, "sense_size": 2}
    body = {"name": "a", "corpus": demo_corpus.name, "parameters": {"sense_size": 3}}
    assert api.post("/api/v1/runs/", body, format="json").status_code == 202
    finish_job(Job.objects.latest("id"))
    assert api.get("/api/v1/runs/a/").json()["method"] == "alphabet"
    assert sense_sizes(Run.objects.get()) == {3}


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
def test_the_commands_take_its_parameter(command, demo_corpus):
    figures = command("induce", "a", "--corpus", demo_corpus, "--sense-size", 3)
    assert sense_sizes(Run.objects.get(method="alphabet")) == {3}
    points = command("sweep", "grid", "--corpus", demo_corpus, "sense-size=3,99")["points"]
    assert [point["figures"]["ambiguous"] for point in points] == [figures["ambiguous"], 0]


def test_from_the_form_into_an_inventory(admin, client_of, demo_corpus, demo_run, finish_job):
    client = client_of(admin)
    assert "Alphabet: splits the nouns" in client.get("/new/run/").text
    assert "Nouns in a sense." in client.get("/new/run/?method=alphabet").text
    typed = {"name": "a", "corpus": demo_corpus.name, "method": "alphabet", "sense_size": "3"}
    client.post("/new/run/", typed)
    finish_job(Job.objects.latest("id"))
    run = Run.objects.get(name="a")
    assert sense_sizes(run) == {3}
    assert "<dt>Size</dt><dd>3</dd>" in client.get("/runs/a/").text
    for page in ("/runs/", "/runs/a/comparison/?with=first"):
        assert "Alphabet" in client.get(page).text

    best = run.candidates.first()
    entry = create_inventory(name="senses", run=run).adjectives.get(lemma=best.adjective)
    assert entry.appraisal.method == "alphabet"
    assert best.nouns[0] in client.get(entry.get_absolute_url()).text
    assert best.members[1] in client.get(f"{entry.get_absolute_url()}graph/").text


def test_the_sweep_form_offers_its_values(admin, client_of, demo_corpus, finish_job):
    client = client_of(admin)
    page = html.fromstring(client.get("/new/sweep/?method=alphabet").text)
    offered = page.get_element_by_id("id_sense_size").value
    assert offered == "2, 99"
    typed = {"name": "grid", "corpus": demo_corpus.name, "method": "alphabet"}
    client.post("/new/sweep/", {**typed, "sense_size": offered})
    finish_job(Job.objects.latest("id"))
    assert "<th>Size</th>" in client.get("/sweeps/grid/").text
    assert client.get("/sweeps/grid/plot.svg").status_code == 200
