import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from induction.core.corpus.counts import Counts
from induction.core.runs.errors import NothingToCompare
from induction.core.runs.paper.sparse_graph import CrossEntropy, sparse_graph
from induction.core.runs.parameters import Parameters


def counts_of(pairs, adjective_freq):
    adjectives = [f"a{row:02}" for row in range(pairs.shape[0])]
    nouns = [f"n{column:02}" for column in range(pairs.shape[1])]
    return Counts(adjectives, nouns, adjective_freq, pairs.sum(axis=0), csr_array(pairs))


def random_counts(seed):
    random = np.random.default_rng(seed)
    pairs = random.integers(1, 40, (25, 30)) * (random.random((25, 30)) < 0.4)
    return counts_of(pairs, pairs.sum(axis=1) + random.integers(1, 50, 25))


def naive_entropy(pairs, adjective_freq, smoothing):
    background = pairs.sum(axis=0) / pairs.sum()
    smoothed = smoothing * pairs / adjective_freq[:, None] + (1 - smoothing) * background
    return -smoothed @ np.log(smoothed).T


def naive_edges(counts, rows, parameters):
    pairs = counts.pairs.toarray()[rows]
    pairs = pairs[:, pairs.max(axis=0) >= parameters.min_context_freq]
    entropy = naive_entropy(pairs, counts.adjective_freq[rows], parameters.smoothing)
    edges = set()
    for a, row in enumerate(entropy):
        nearest = sorted((b for b in range(len(rows)) if b != a), key=lambda b: row[b])
        for rank, b in enumerate(nearest[: parameters.neighbours], start=1):
            if row[nearest[:rank]].sum() / row.sum() < parameters.mass:
                edges |= {(a, b), (b, a)}
    return edges


def edges_of(graph):
    return {(a, int(b)) for a in range(len(graph.words)) for b in graph.neighbours(a)}


@given(st.integers(0, 10**6), st.sampled_from([0.01, 0.5, 0.99]))
def test_cross_entropy_equals_the_dense_computation(seed, smoothing):
    counts = random_counts(seed)
    entropy = CrossEntropy(counts.pairs, counts.adjective_freq, smoothing)[np.arange(25)]
    expected = naive_entropy(counts.pairs.toarray(), counts.adjective_freq, smoothing)
    np.testing.assert_allclose(entropy, expected, rtol=1e-10)


@given(
    seed=st.integers(0, 10**6),
    min_context_freq=st.sampled_from([1, 30]),
    neighbours=st.sampled_from([1, 4, 60]),
    mass=st.sampled_from([0.01, 0.15, 1]),
)
def test_the_graph_equals_the_dense_computation(seed, **settings):
    counts, rows = random_counts(seed), np.arange(3, 25)
    parameters = Parameters("sparse", **settings)
    assert edges_of(sparse_graph(counts, rows, parameters)) == naive_edges(counts, rows, parameters)


def test_ties_go_by_code_point_order():
    alike = counts_of(np.full((4, 2), 3), np.full(4, 6))
    graph = sparse_graph(
        alike, np.arange(4), Parameters("sparse", min_context_freq=1, neighbours=1)
    )
    assert {(a, b) for a, b in edges_of(graph) if a < b} == {(0, 1), (0, 2), (0, 3)}


def test_weights_reach_the_cutoff_exactly_where_there_is_an_edge():
    parameters = Parameters("sparse", min_context_freq=1, neighbours=3)
    graph = sparse_graph(random_counts(1), np.arange(25), parameters)
    assert ((graph.weights >= graph.cutoff) == graph.linked).all()


def test_a_single_adjective_has_no_edge():
    parameters = Parameters("sparse", min_context_freq=1)
    assert sparse_graph(random_counts(1), np.arange(1), parameters).edge_count == 0


def test_a_threshold_that_leaves_no_noun_is_named():
    with pytest.raises(NothingToCompare, match=r"the most is 39\. Lower min-context-freq"):
        sparse_graph(random_counts(1), np.arange(25), Parameters("sparse"))
