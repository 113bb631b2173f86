"""The words of a run and how near they are to each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from huwic_base.files.text import fit_for_xml
from huwic_base.files.versions import check_version
from huwic_base.i18n import gettext as _
from induction.core.runs.errors import CapReached

if TYPE_CHECKING:
    import networkx as nx

VERSION = 1
NEAREST = 50
"""How many neighbours each word keeps for display, however far under the cut-off."""
MAX_EDGES = 5_000_000
BLOCK_CELLS = 4_000_000

Indices = NDArray[np.integer]


class Edge(NamedTuple):
    """Two words, and how near they are."""

    a: str
    b: str
    weight: float
    """At most 1; higher is nearer."""
    linked: bool
    """Whether the run used this edge, as against one that fell under its cut-off."""


@dataclass(frozen=True)
class Neighbourhood:
    """The part of a graph around one word."""

    words: list[str]
    """The word, then the others from the nearest on."""
    edges: list[Edge]
    cutoff: float


class Arcs(NamedTuple):
    """Directed edges between numbered nodes, as parallel arrays. See `Edge` for the last two."""

    sources: Indices
    targets: Indices
    weights: NDArray[np.floating]
    linked: NDArray[np.bool_]


@dataclass(frozen=True)
class Graph:
    """Undirected and weighted, in compressed rows: both ends list each edge."""

    words: list[str]
    cutoff: float
    starts: Indices
    targets: Indices
    weights: NDArray[np.floating]
    linked: NDArray[np.bool_]

    @classmethod
    def from_arcs(cls, words: list[str], blocks: Iterable[Arcs], cutoff: float) -> Self:
        """The graph of these arcs. Two opposite arcs give one edge, with the higher weight.

        It is linked if either arc is. Raises `CapReached` if there are too many edges.
        """
        sources, targets, weights, linked = map(np.concatenate, zip(*_capped(blocks), strict=True))
        size = len(words)
        cells = np.concatenate([sources * size + targets, targets * size + sources])
        order = np.argsort(cells)
        cells, firsts = np.unique(cells[order], return_index=True)
        return cls(
            words=words,
            cutoff=cutoff,
            starts=np.searchsorted(cells, np.arange(size + 1) * size),
            targets=(cells % size).astype(np.int32),
            weights=np.maximum.reduceat(np.tile(weights.astype(np.float32), 2)[order], firsts),
            linked=np.logical_or.reduceat(np.tile(linked, 2)[order], firsts),
        )

    @property
    def edge_count(self) -> int:
        """The number of edges that the run used."""
        return int(self.linked.sum()) // 2

    def neighbours(self, node: int) -> Indices:
        """The nodes that are linked to this one."""
        row = self._row(node)
        return self.targets[row][self.linked[row]]

    def neighbourhood(
        self, word: str, *, including: Iterable[str] = (), size: int = 20
    ) -> Neighbourhood | None:
        """The word, its `size` nearest and any others named, with the edges among them.

        None if the word is not in the graph.
        """
        nodes = {each: node for node, each in enumerate(self.words)}
        if word not in nodes:
            return None
        row = self._row(nodes[word])
        nearest = self.targets[row][np.argsort(-self.weights[row], kind="stable")[:size]]
        named = [nodes[each] for each in including if each in nodes]
        shown = list(dict.fromkeys([nodes[word], *nearest.tolist(), *named]))
        edges = [
            edge for at, node in enumerate(shown) for edge in self._edges(node, shown[at + 1 :])
        ]
        return Neighbourhood([self.words[node] for node in shown], edges, self.cutoff)

    def to_networkx(self) -> "nx.Graph":
        """Every word as a node, and the edges that the run used, each with its `weight`."""
        import networkx as nx

        graph = nx.Graph(cutoff=self.cutoff)
        graph.add_nodes_from(self.words)
        words = np.array(self.words, dtype=object)
        sources = np.repeat(np.arange(len(words)), np.diff(self.starts))
        used = self.linked & (sources < self.targets)  # each edge once
        ends = words[sources[used]], words[self.targets[used]]
        graph.add_weighted_edges_from(zip(*ends, self.weights[used].tolist(), strict=True))
        return graph

    def write_graphml(self, file: IO[bytes]) -> None:
        """Writes what `to_networkx` gives, in UTF-8."""
        import networkx as nx

        writable = replace(self, words=list(map(fit_for_xml, self.words)))
        nx.write_graphml(writable.to_networkx(), file)

    def save(self, path: Path) -> None:
        """Writes the graph as an .npz file."""
        with path.open("wb") as file:
            np.savez(file, allow_pickle=False, version=VERSION, **vars(self))

    @classmethod
    def load(cls, path: Path) -> Self:
        """The graph that `save` wrote."""
        with np.load(path, allow_pickle=False) as file:
            check_version(path.name, int(file["version"]), VERSION)
            arrays = (file[name] for name in ("starts", "targets", "weights", "linked"))
            return cls(file["words"].tolist(), float(file["cutoff"]), *arrays)

    def _row(self, node: int) -> slice:
        return slice(self.starts[node], self.starts[node + 1])

    def _edges(self, node: int, others: list[int]) -> Iterator[Edge]:
        row = self._row(node)
        for at in np.flatnonzero(np.isin(self.targets[row], others)) + row.start:
            other = self.words[self.targets[at]]
            yield Edge(self.words[node], other, float(self.weights[at]), bool(self.linked[at]))


def row_blocks(size: int) -> Iterator[Indices]:
    """The rows of a square matrix in blocks small enough to hold, so it never exists whole."""
    step = max(1, BLOCK_CELLS // size)
    for start in range(0, size, step):
        yield np.arange(start, min(start + step, size))


def _capped(blocks: Iterable[Arcs]) -> Iterator[Arcs]:
    ends = 0
    for block in blocks:
        ends += int(block.linked.sum())
        if ends > 2 * MAX_EDGES:
            message = _("The graph has more than {cap:,} edges.")
            raise CapReached(message.format(cap=MAX_EDGES))
        yield block
