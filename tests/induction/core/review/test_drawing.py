from itertools import combinations, pairwise

import pytest

from induction.core.review import drawing
from induction.core.runs.graph import Edge, Neighbourhood
from tests.fixtures.entries import SUNNY, entry_of


def test_labels_in_the_graph_stay_inside_and_apart():
    words = ["napfényes", "napsütéses", "napsütötte", *(f"szomszédos{n}" for n in range(9))]
    edges = [Edge(a, b, 0.9 - n / 200, n < 9) for n, (a, b) in enumerate(combinations(words, 2))]
    drawn = drawing.draw(Neighbourhood(words, edges, 0.86), SUNNY.live, cutoff=0.888)
    assert sum(link.linked for link in drawn.links) == 3
    assert {node.word for node in drawn.outlines[2]} == {"napfényes", "napsütötte"}
    assert all(0 < node.x < drawing.WIDTH and 0 < node.y < drawing.HEIGHT for node in drawn.nodes)
    assert all(abs(a.x - b.x) > 65 or abs(a.y - b.y) > 14 for a, b in combinations(drawn.nodes, 2))


@pytest.mark.parametrize("size", [1, 2, 3, 18])
def test_a_graph_without_edges_is_drawn_the_same_each_time(size):
    near = Neighbourhood([f"szó{n}" for n in range(size)], [], 0.7)
    drawn = drawing.draw(near, [])
    assert drawn == drawing.draw(near, [])
    assert all(0 < node.x < drawing.WIDTH and 0 < node.y < drawing.HEIGHT for node in drawn.nodes)
    assert all(abs(a.x - b.x) > 35 or abs(a.y - b.y) > 14 for a, b in combinations(drawn.nodes, 2))


def test_the_outline_of_a_large_sense_encloses_all_its_words():
    entry = entry_of("jó", "remek kiváló pompás derék kitűnő nagyszerű: bor")
    drawn = drawing.draw(Neighbourhood(list(entry.sense(1).words), [], 0.7), entry.live)
    corners = drawn.outlines[1]
    assert len(corners) >= 3
    for a, b in pairwise([*corners, corners[0]]):
        assert all((b.x - a.x) * (c.y - a.y) >= (b.y - a.y) * (c.x - a.x) for c in drawn.nodes)
