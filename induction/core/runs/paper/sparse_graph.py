"""The graph of smoothed noun distributions (Héja and Ligeti-Nagy 2022, §3.4.2.2, §3.5.2.2)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.counts import Counts
from induction.core.runs.errors import NothingToCompare
from induction.core.runs.graph import NEAREST, Arcs, Graph, Indices, row_blocks
from induction.core.runs.parameters import Parameters


class CrossEntropy:
    """CE(a,b) = −Σ D(a,n)·log D(b,n), without the dense matrix D.

    D = S + p, where S(a,n) = λ·C(a,n)/C(a) is sparse and p(n) = (1−λ)·P(n) is one row. So
    log D = L + log p, where L = log(1 + S/p) is as sparse as S, and
    −CE(a,b) = S(a)·L(b) + p·L(b) + D(a)·log p: a sparse product and a term for each adjective.
    """

    def __init__(self, pairs: csr_array, adjective_freq: Indices, smoothing: float) -> None:
        background = (1 - smoothing) * pairs.sum(axis=0) / pairs.sum()
        self._seen = diags_array(smoothing / adjective_freq) @ pairs
        lift = (self._seen @ diags_array(1 / background)).log1p()
        self._lift = lift.T.tocsr()
        self._of_b = lift @ background
        self._of_a = self._seen @ np.log(background) + background @ np.log(background)

    def __getitem__(self, rows: Indices) -> NDArray[np.float64]:
        """The cross entropy from each of these adjectives to every adjective."""
        shared = (self._seen[rows] @ self._lift).toarray()
        return np.asarray(-(shared + self._of_b + self._of_a[rows, None]))


def sparse_graph(
    counts: Counts, rows: Indices, parameters: Parameters, progress: Progress = SILENT
) -> Graph:
    """The graph of the adjectives in these rows, joined where either is among the other's nearest.

    Cross entropies of different adjectives cannot be compared, so a weight is made of the rank:
    1 for an adjective's nearest neighbour, falling evenly to its farthest that is kept.
    """
    pairs = counts.pairs[rows]
    columns = np.unique(pairs.indices[pairs.data >= parameters.min_context_freq])
    if not len(columns):
        message = _(
            "No noun occurs {minimum:,} times with one of these adjectives; the most is {most:,}. "
            "Lower min-context-freq."
        )
        text = message.format(minimum=parameters.min_context_freq, most=pairs.data.max(initial=0))
        raise NothingToCompare(text, field="min_context_freq")
    progress.stage(_("Comparing adjectives"), len(rows))
    entropy = CrossEntropy(pairs[:, columns], counts.adjective_freq[rows], parameters.smoothing)
    kept = max(NEAREST, parameters.neighbours)
    weights = 1 - np.arange(kept) / kept

    def arcs() -> Iterator[Arcs]:
        count = min(kept, len(rows) - 1)
        for block in row_blocks(len(rows)):
            for node, distances in zip(block, entropy[block], strict=True):
                allowance = parameters.mass * distances.sum()
                distances[node] = np.inf
                nearest = _smallest(distances, count)
                taken = np.cumsum(distances[nearest]) < allowance
                taken[parameters.neighbours :] = False
                yield Arcs(np.full(count, node), nearest, weights[:count], taken)
            progress.advance(len(block))

    cutoff = float(np.float32(weights[parameters.neighbours - 1]))
    return Graph.from_arcs([counts.adjectives[row] for row in rows], arcs(), cutoff)


def _smallest(values: NDArray[np.float64], count: int) -> Indices:
    """Where the smallest values are, from the smallest on; ties in the order of the array."""
    within = np.flatnonzero(values <= np.partition(values, count)[count])
    return within[np.argsort(values[within], kind="stable")[:count]]
