"""The figures that a plain implementation of the paper's method gives on real data."""

import pytest

from induction.core.corpus.building import build_index
from induction.core.runs.errors import CapReached, NothingToCompare
from induction.core.runs.parameters import Parameters
from induction.core.runs.pipeline import Inducer
from induction.core.vectors.importing import import_vectors


@pytest.fixture(scope="module")
def run(shared, tmp_path_factory):
    store = import_vectors(shared / "data/hu-cbow300.bin", tmp_path_factory.mktemp("cbow")).store
    index = build_index([shared / "data/corpus"], tmp_path_factory.mktemp("corpus") / "index")

    def run(method, step=Inducer.survey, **values):
        return step(Inducer(index, store), Parameters(method, **values))

    return run


@pytest.mark.parametrize(
    ("method", "values", "expected"),
    [
        ("dense", {"min_adj_freq": 200, "min_noun_freq": 50}, (308, 340, 53, 21, 16)),
        ("dense", {"min_adj_freq": 50}, (1211, 11_280, 431, 178, 87)),
        ("dense", {"min_adj_freq": 50, "min_pair_freq": 2}, (1211, 11_280, 277, 66, 22)),
        ("dense", {"min_adj_freq": 20, "cutoff": 0.65}, (2722, 82_565, 1173, 319, 88)),
        ("sparse", {"min_adj_freq": 100, "min_context_freq": 5}, (666, 6003, 3297, 549, 310)),
    ],
)
def test_the_reference_figures(run, method, values, expected):
    got = run(method, **{"min_noun_freq": 10, **values})
    assert (got.adjectives, got.edges, got.cliques, got.ambiguous, got.after_rules) == expected


def test_zajos_is_noisy_or_stormy(run):
    found = run("dense", Inducer.induce, min_adj_freq=50, min_noun_freq=10)
    senses = {s.members: set(s.nouns) for s in found.candidates if s.adjective == "zajos"}
    assert senses == {
        ("lármás", "zajos"): {"társaság", "város", "mulatozás"},
        ("viharos", "zajos"): {"nap", "jelenet", "öröm", "lelkesedés", "éljenzés"},
    }
    assert found.figures.frequent - found.figures.adjectives == 1


def test_a_low_cutoff_stops_at_the_cap_with_advice(run):
    with pytest.raises(CapReached, match=r"at 250,000 cliques.*higher cut-off than 0\.2"):
        run("dense", min_adj_freq=50, cutoff=0.2, min_noun_freq=10)


def test_a_threshold_above_every_adjective_is_named(run):
    with pytest.raises(NothingToCompare, match="No adjective occurs 1,000,000 times"):
        run("dense", min_adj_freq=1_000_000)


def test_a_threshold_above_every_noun_finds_no_clique(run):
    assert run("dense", min_noun_freq=10**9).cliques == 0
