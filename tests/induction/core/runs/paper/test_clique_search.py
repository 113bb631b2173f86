from functools import reduce
from itertools import combinations
from operator import and_

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from huwic_base.errors import Cancelled
from huwic_base.progress import Progress
from induction.core.runs.errors import CapReached
from induction.core.runs.paper import clique_search
from induction.core.runs.paper.clique_search import Clique, find_cliques
from induction.core.runs.paper.clique_senses import specific_nouns


def neighbour_sets(graph):
    return [sum(1 << other for other in graph[node]) for node in range(len(graph))]


@st.composite
def graphs_with_nouns(draw):
    size = draw(st.integers(1, 18))
    density = draw(st.sampled_from([0.2, 0.5, 0.7, 0.9, 1]))
    graph = nx.gnp_random_graph(size, density, seed=draw(st.integers(0, 10**6)))
    return graph, draw(st.lists(st.integers(0, 63), min_size=size, max_size=size))


@settings(max_examples=400)
@given(graphs_with_nouns())
def test_the_pruned_search_equals_networkx_with_a_filter(drawn):
    graph, nouns = drawn
    expected = [
        Clique(tuple(sorted(members)), shared)
        for members in nx.find_cliques(graph)
        if len(members) > 1 and (shared := reduce(and_, (nouns[node] for node in members)))
    ]
    assert sorted(find_cliques(neighbour_sets(graph), nouns, cap=10**6)) == sorted(expected)


def test_a_member_without_the_noun_still_disproves_maximality():
    triangle = neighbour_sets(nx.complete_graph(3))
    assert find_cliques(triangle, [0b01, 0b01, 0b10], cap=10) == []


def test_a_clique_may_be_deeper_than_pythons_recursion_limit():
    size = 1100
    neighbours = [((1 << size) - 1) ^ (1 << node) for node in range(size)]
    assert find_cliques(neighbours, [1] * size, cap=10) == [Clique(tuple(range(size)), 1)]


def test_specific_nouns_are_those_that_no_other_clique_of_the_node_has():
    found = list(specific_nouns([Clique((0, 1), 0b011), Clique((0, 2), 0b010)]))
    assert found == [
        (0, Clique((0, 1), 0b001)),
        (1, Clique((0, 1), 0b011)),
        (2, Clique((0, 2), 0b010)),
    ]


@pytest.fixture(scope="module")
def triples():
    """Twenty triples, joined except within a triple: 3^20 maximal cliques."""
    graph = nx.Graph((a, b) for a, b in combinations(range(60), 2) if a // 3 != b // 3)
    return neighbour_sets(graph)


def test_exploding_cliques_stop_at_the_cap(triples):
    with pytest.raises(CapReached, match="stopped at 5,000 cliques"):
        find_cliques(triples, [1] * 60, cap=5000)


def test_a_search_that_keeps_nothing_stops_at_the_cap_on_steps(triples, monkeypatch):
    monkeypatch.setattr(clique_search, "MIN_STEP_CAP", 3000)
    each_triple_lacks_one_noun = [((1 << 20) - 1) ^ (1 << node // 3) for node in range(60)]
    with pytest.raises(CapReached, match="stopped after 3,000 steps"):
        find_cliques(triples, each_triple_lacks_one_noun, cap=10)


def test_the_search_can_be_cancelled(triples):
    class Cancelling(Progress):
        def advance(self, amount=1):
            raise Cancelled

    with pytest.raises(Cancelled):
        find_cliques(triples, [1] * 60, cap=10**9, progress=Cancelling())
