"""Laying out an adjective's neighbourhood, as in Figure 3 of the paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull

from induction.core.review.entries import Sense
from induction.core.runs.graph import Edge, Neighbourhood
from induction.core.vectors.store import VectorStore, unit_rows

WIDTH, HEIGHT = 440, 290
PAPER_CUTOFF = 0.7

_LETTER_WIDTH, _LINE_HEIGHT, _MARGIN = 7.0, 24.0, 22.0
_FARTHEST = 2.6
"""The length of the weakest edge, where the strongest has length 1."""
_STEPS = 80

Points = NDArray[np.float64]


@dataclass(frozen=True)
class DrawnWord:
    """A word at its position in the picture."""

    word: str
    x: int
    y: int
    is_in_sense: bool


@dataclass(frozen=True)
class DrawnEdge:
    """A line between two words. `linked` is whether its weight reaches the cut-off."""

    a: DrawnWord
    b: DrawnWord
    weight: float
    linked: bool

    @property
    def middle(self) -> tuple[int, int]:
        return (self.a.x + self.b.x) // 2, (self.a.y + self.b.y) // 2


@dataclass(frozen=True)
class NeighbourhoodDrawing:
    """All that the page needs to draw the graph."""

    nodes: list[DrawnWord]
    """The adjective first."""
    links: list[DrawnEdge]
    outlines: dict[int, list[DrawnWord]]
    """The corners of each sense's outline, by the sense's id."""
    cutoff: float

    @property
    def weakest(self) -> float:
        """The lowest value that the cut-off's slider needs."""
        return min([self.cutoff, *(link.weight for link in self.links)])


def neighbourhood_by_cosine(words: Sequence[str], store: VectorStore | None) -> Neighbourhood:
    """A graph of these words, for an adjective that came from no run. Edges need vectors."""
    edges = []
    if store is not None:
        found, matrix = store.lookup(words)
        units = unit_rows(matrix)
        cosines = (units @ units.T).tolist()
        edges = [
            Edge(a, b, cosines[i][j], cosines[i][j] >= PAPER_CUTOFF)
            for (i, a), (j, b) in combinations(enumerate(found), 2)
        ]
    return Neighbourhood(list(words), edges, PAPER_CUTOFF)


def draw(
    near: Neighbourhood, senses: Sequence[Sense], cutoff: float | None = None
) -> NeighbourhoodDrawing:
    """Lays out the words, with an outline around each sense. `cutoff` replaces the run's own.

    The same input gives the same picture.
    """
    in_senses = {word for sense in senses for word in sense.words}
    points = _spread(_fitted(_laid_out(_wanted_lengths(near, senses))), near.words)
    nodes = {
        word: DrawnWord(word, round(x), round(y), word in in_senses)
        for word, (x, y) in zip(near.words, points.tolist(), strict=True)
    }
    links = [
        DrawnEdge(
            nodes[e.a], nodes[e.b], e.weight, e.linked if cutoff is None else e.weight >= cutoff
        )
        for e in near.edges
    ]
    outlines = {s.id: _hull([nodes[word] for word in s.words if word in nodes]) for s in senses}
    shown_cutoff = near.cutoff if cutoff is None else cutoff
    return NeighbourhoodDrawing(list(nodes.values()), links, outlines, shown_cutoff)


def _wanted_lengths(near: Neighbourhood, senses: Sequence[Sense]) -> Points:
    """Wanted distances: by the rank of the weight, whose scale differs between methods."""
    index_of = {word: at for at, word in enumerate(near.words)}
    lengths = np.full((len(index_of), len(index_of)), _FARTHEST)
    edges = sorted(near.edges, key=lambda edge: -edge.weight)
    for edge, length in zip(edges, np.linspace(1, _FARTHEST, len(edges)), strict=True):
        a, b = index_of[edge.a], index_of[edge.b]
        lengths[a, b] = lengths[b, a] = length
    for sense in senses:
        clique = [index_of[word] for word in sense.words if word in index_of]
        lengths[np.ix_(clique, clique)] = lengths[np.ix_(clique, clique)].clip(max=1.3)
    np.fill_diagonal(lengths, 0)
    return lengths


def _laid_out(lengths: Points) -> Points:
    """Points that are about these lengths apart, starting from a circle around the adjective."""
    graph = nx.empty_graph(len(lengths))
    start = nx.shell_layout(graph, [[0], range(1, len(graph))])
    wanted = {node: dict(enumerate(row)) for node, row in enumerate(lengths)}
    places = nx.kamada_kawai_layout(graph, dist=wanted, pos=start, scale=lengths.max() / 2)
    return np.array([places[node] for node in graph])


def _fitted(points: Points) -> Points:
    """Turned so that its long side is level, and stretched over the picture."""
    points = points @ np.linalg.svd(points)[2].T
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    half = np.array([WIDTH / 2 - 2.5 * _MARGIN, HEIGHT / 2 - 1.3 * _MARGIN])
    return np.asarray(points / points.max(axis=0).clip(min=0.8) * half + [WIDTH / 2, HEIGHT / 2])


def _spread(points: Points, words: Sequence[str]) -> Points:
    """Pushes overlapping labels apart, up and down."""
    halves = np.array([len(word) * _LETTER_WIDTH / 2 + 3 for word in words]).clip(max=WIDTH / 2)
    points[:, 0] = points[:, 0].clip(halves, WIDTH - halves)
    beside = abs(points[:, None, 0] - points[:, 0]) < halves[:, None] + halves
    order = np.arange(len(words))
    for _step in range(_STEPS):
        gaps = points[:, None, 1] - points[:, 1] + (order[:, None] - order) * 1e-3
        pushes = beside * np.sign(gaps) * (_LINE_HEIGHT - abs(gaps)).clip(min=0)
        points[:, 1] = (points[:, 1] + pushes.sum(axis=1) / 2).clip(_MARGIN, HEIGHT - _MARGIN)
    return points


def _hull(nodes: list[DrawnWord]) -> list[DrawnWord]:
    """The corners of the outline around these words, in order."""
    if len(nodes) <= 3:
        return nodes
    # Without "QJ", Qhull refuses words that stand in one line.
    hull = ConvexHull([(node.x, node.y) for node in nodes], qhull_options="QJ")
    return [nodes[at] for at in hull.vertices]
