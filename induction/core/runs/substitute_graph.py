"""The graph of a run of `classes`, which is made for display and plays no part in the method."""

from collections.abc import Iterator, Sequence

import numpy as np

from induction.core.candidates import CandidateSense
from induction.core.classes.algebra import nearest
from induction.core.classes.space import Space
from induction.core.runs.graph import NEAREST, Arcs, Graph, Indices


def substitute_graph(space: Space, rows: Indices, senses: Sequence[CandidateSense]) -> Graph:
    """Links each of these adjectives to its substitutes. A weight is a cosine.

    No cut-off decides here, so the graph's is the weight of its weakest link.
    """
    words = [space.adjectives[row] for row in rows]
    node_of = {word: node for node, word in enumerate(words)}
    vectors = space.adjective_vectors[rows]
    links = [(node_of[s.adjective], node_of[other]) for s in senses for other in s.substitutes]
    nodes = np.arange(len(words))

    def arcs(sources: Indices, targets: Indices, *, linked: bool) -> Arcs:
        weights = np.vecdot(vectors[sources], vectors[targets]).clip(max=1)
        return Arcs(sources, targets, weights, np.full(len(sources), linked))

    def neighbours() -> Iterator[Arcs]:
        for others in nearest(vectors, vectors, NEAREST + 1).T:
            yield arcs(nodes[others != nodes], others[others != nodes], linked=False)

    used = arcs(*np.array(links, dtype=np.intp).reshape(-1, 2).T, linked=True)
    return Graph.from_arcs(words, [used, *neighbours()], float(used.weights.min(initial=1)))
