"""The graph of word vectors (Héja and Ligeti-Nagy 2022, §3.5.1.1 and §3.5.2.1)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.runs.errors import NothingToCompare
from induction.core.runs.graph import NEAREST, Arcs, Graph, row_blocks
from induction.core.vectors.store import VectorStore, unit_rows


def dense_graph(
    adjectives: list[str], vectors: VectorStore, cutoff: float, progress: Progress = SILENT
) -> Graph:
    """The graph that joins adjectives whose cosine reaches the cut-off, of those with a vector."""
    words, matrix = vectors.lookup(adjectives)
    if not words:
        message = _(
            "None of the {count:,} frequent adjectives, such as “{example}”, has a vector. "
            "Are the vectors of another language?"
        )
        text = message.format(count=len(adjectives), example=adjectives[0])
        raise NothingToCompare(text, field="vectors")
    progress.stage(_("Comparing adjectives"), len(words))
    units = unit_rows(matrix.astype(np.float64))
    return Graph.from_arcs(words, _arcs(units, cutoff, progress), cutoff)


def _arcs(units: NDArray[np.floating], cutoff: float, progress: Progress) -> Iterator[Arcs]:
    nearest = min(NEAREST, len(units))
    for rows in row_blocks(len(units)):
        cosines = units[rows] @ units.T
        itself = np.arange(len(rows)), rows
        cosines[itself] = -np.inf
        kept = cosines >= cutoff
        np.put_along_axis(kept, np.argpartition(cosines, -nearest)[:, -nearest:], True, axis=1)
        kept[itself] = False
        sources, targets = np.nonzero(kept)
        weights = cosines[kept]
        yield Arcs(rows[sources], targets, weights, weights >= cutoff)
        progress.advance(len(rows))
