"""The graph of a run of `classes`, which is made for display and plays no part in the method."""

from collections.abc import Sequence

import numpy as np

from induction.core.classes.algebra import Matrix, cosines, nearest
from induction.core.classes.candidates import CandidateSense
from induction.core.classes.space import WordSpace
from induction.core.runs.graph import NEAREST, Arcs, Graph, Indices


def near_synonym_graph(space: WordSpace, rows: Indices, senses: Sequence[CandidateSense]) -> Graph:
    """Links each of these words to its near-synonyms. A weight is a cosine.

    No cut-off decides here, so the graph's is the weight of its weakest link.
    """
    words = [space.words[row] for row in rows]
    node_of = {word: node for node, word in enumerate(words)}
    vectors = space.vectors[rows]
    links = [(node_of[s.adjective], node_of[other]) for s in senses for other in s.near_synonyms]
    sources, targets = np.array(links, dtype=np.intp).reshape(-1, 2).T
    weights = np.vecdot(vectors[sources], vectors[targets]).clip(max=1)
    used = Arcs(sources, targets, weights, np.full(len(links), True))
    return Graph.from_arcs(words, [used, _to_nearest(vectors)], float(weights.min(initial=1)))


def _to_nearest(vectors: Matrix) -> Arcs:
    near = nearest(vectors, vectors, NEAREST + 1)
    is_other = near != np.arange(len(near))[:, None]
    weights = cosines(vectors, near)[is_other].clip(max=1)
    return Arcs(is_other.nonzero()[0], near[is_other], weights, np.full(len(weights), False))
