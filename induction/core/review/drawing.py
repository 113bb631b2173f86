"""Laying out an adjective's neighbourhood, as in Figure 3 of the paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import networkx as nx
import numpy as np
from numpy.typing import NDArray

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
class Node:
    word: str
    x: int
    y: int
    is_member: bool


@dataclass(frozen=True)
class Link:
    a: Node
    b: Node
    weight: float
    linked: bool

    @property
    def middle(self) -> tuple[int, int]:
        return (self.a.x + self.b.x) // 2, (self.a.y + self.b.y) // 2


@dataclass(frozen=True)
class Drawing:
    nodes: list[Node]
    """The adjective first."""
    links: list[Link]
    outlines: dict[int, list[Node]]
    """The corners of each sense's clique."""
    cutoff: float

    @property
    def weakest(self) -> float:
        return min([self.cutoff, *(link.weight for link in self.links)])


def neighbourhood_by_cosine(words: Sequence[str], store: VectorStore | None) -> Neighbourhood:
    """For an adjective that came from no run. Words without a vector have no edges."""
    edges = []
    if store is not None:
        found, matrix = store.lookup(words)
        cosines = (unit_rows(matrix) @ unit_rows(matrix).T).tolist()
        edges = [
            Edge(a, b, cosines[i][j], cosines[i][j] >= PAPER_CUTOFF)
            for (i, a), (j, b) in combinations(enumerate(found), 2)
        ]
    return Neighbourhood(list(words), edges, PAPER_CUTOFF)


def draw(near: Neighbourhood, senses: Sequence[Sense], cutoff: float | None = None) -> Drawing:
    """The same input gives the same picture. `cutoff` replaces the run's own."""
    members = {member for sense in senses for member in sense.near_synonyms}
    points = _spread(_fitted(_laid_out(_lengths(near, senses))), near.words)
    nodes = {
        word: Node(word, round(x), round(y), word in members)
        for word, (x, y) in zip(near.words, points.tolist(), strict=True)
    }
    links = [
        Link(nodes[e.a], nodes[e.b], e.weight, e.linked if cutoff is None else e.weight >= cutoff)
        for e in near.edges
    ]
    outlines = {s.id: _hull([nodes[m] for m in s.near_synonyms if m in nodes]) for s in senses}
    return Drawing(list(nodes.values()), links, outlines, near.cutoff if cutoff is None else cutoff)


def _lengths(near: Neighbourhood, senses: Sequence[Sense]) -> Points:
    """Wanted distances: by the rank of the weight, whose scale differs between methods."""
    place = {word: at for at, word in enumerate(near.words)}
    lengths = np.full((len(place), len(place)), _FARTHEST)
    edges = sorted(near.edges, key=lambda edge: -edge.weight)
    for edge, length in zip(edges, np.linspace(1, _FARTHEST, len(edges)), strict=True):
        lengths[place[edge.a], place[edge.b]] = lengths[place[edge.b], place[edge.a]] = length
    for sense in senses:
        clique = [place[member] for member in sense.near_synonyms if member in place]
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


def _hull(nodes: list[Node]) -> list[Node]:
    """The convex hull, by Andrew's monotone chain; Qhull refuses the common case of two points."""

    def chain(ordered: list[Node]) -> list[Node]:
        kept: list[Node] = []
        for c in ordered:
            while len(kept) > 1:
                a, b = kept[-2:]
                if (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x):
                    break
                kept.pop()
            kept.append(c)
        return kept[:-1]

    ordered = sorted(nodes, key=lambda node: (node.x, node.y))
    return chain(ordered) + chain(ordered[::-1]) or ordered
