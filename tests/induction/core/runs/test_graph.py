import io

import networkx as nx
import numpy as np
import pytest

from huwic_base.errors import BadFile
from induction.core.runs import graph as graphs
from induction.core.runs.errors import CapReached, NothingToCompare
from induction.core.runs.graph import Edge, Graph
from induction.core.runs.paper.dense_graph import dense_graph
from induction.core.vectors.store import VectorBatch, write_store

DEGREES = {"a": 0, "b": 30, "c": 70, "d": 170}


@pytest.fixture
def vectors(tmp_path):
    angles = np.radians(list(DEGREES.values()))
    matrix = 3 * np.column_stack([np.cos(angles), np.sin(angles)])
    return write_store(tmp_path / "vectors", [VectorBatch(list(DEGREES), matrix)], 2)


def cosine(degrees):
    return pytest.approx(np.cos(np.radians(degrees)), abs=1e-6)


def test_a_stored_neighbourhood_has_the_edges_under_the_cutoff_too(vectors, tmp_path):
    dense_graph([*DEGREES, "unknown"], vectors, 0.7).save(tmp_path / "graph.npz")
    neighbourhood = Graph.load(tmp_path / "graph.npz").neighbourhood("b", size=2)
    assert (neighbourhood.words, neighbourhood.cutoff) == (["b", "a", "c"], 0.7)
    assert neighbourhood.edges == [
        Edge("b", "a", cosine(30), linked=True),
        Edge("b", "c", cosine(40), linked=True),
        Edge("a", "c", cosine(70), linked=False),
    ]


def test_networkx_gets_every_adjective_but_only_the_edges_that_were_used(vectors):
    graph = dense_graph(list(DEGREES), vectors, 0.7).to_networkx()
    assert (list(graph), graph.graph) == (["a", "b", "c", "d"], {"cutoff": 0.7})
    assert list(graph.edges(data="weight")) == [("a", "b", cosine(30)), ("b", "c", cosine(40))]


def test_graphml_takes_any_word(tmp_path):
    words = ['<"erős">&', "a\x01b"]
    store = write_store(tmp_path, [VectorBatch(words, np.array([[1, 0], [1, 1]]))], 2)
    dense_graph(words, store, 0.7).write_graphml(file := io.BytesIO())
    graph = nx.parse_graphml(file.getvalue())
    assert list(graph.edges(data="weight")) == [('<"erős">&', "a b", cosine(45))]
    assert graph.graph["cutoff"] == 0.7


def test_a_neighbourhood_includes_the_words_asked_for(vectors):
    graph = dense_graph(list(DEGREES), vectors, 0.7)
    assert graph.neighbourhood("a", including=["d", "a", "x"], size=1).words == ["a", "b", "d"]
    assert graph.neighbourhood("x") is None


def test_blocks_of_rows_give_the_same_graph(vectors, monkeypatch):
    whole = dense_graph(list(DEGREES), vectors, 0.7)
    monkeypatch.setattr(graphs, "BLOCK_CELLS", 4)
    assert dense_graph(list(DEGREES), vectors, 0.7).neighbourhood("c") == whole.neighbourhood("c")


def test_the_cutoff_is_inclusive_and_a_zero_vector_is_near_nothing(tmp_path):
    store = write_store(
        tmp_path, [VectorBatch(["a", "b", "c"], np.array([[1, 0], [2, 0], [0, 0]]))], 2
    )
    assert dense_graph(["a", "b", "c"], store, 1).edge_count == 1


def test_vectors_of_other_words_are_named_as_the_cause(vectors):
    with pytest.raises(NothingToCompare, match="such as “szép”, has a vector"):
        dense_graph(["szép"], vectors, 0.7)


def test_too_many_edges_stop_at_the_cap(vectors, monkeypatch):
    monkeypatch.setattr(graphs, "MAX_EDGES", 1)
    with pytest.raises(CapReached, match="more than 1 edges"):
        dense_graph(list(DEGREES), vectors, 0.7)


def test_a_newer_file_is_refused(tmp_path):
    np.savez(tmp_path / "graph.npz", version=2)
    with pytest.raises(BadFile, match="newer version"):
        Graph.load(tmp_path / "graph.npz")
