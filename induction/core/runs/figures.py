"""The figures by which the paper reports a run (§4.3.1)."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Self

import numpy as np

from huwic_base.i18n import gettext as _
from induction.core.classes.candidates import MIN_SENSES, CandidateSense, passes_rules
from induction.core.corpus.counts import Counts
from induction.core.runs.errors import NothingToCompare
from induction.core.runs.graph import Graph, Indices


@dataclass(frozen=True)
class Figures:
    frequent: int
    """Adjectives that reach min-adj-freq."""
    adjectives: int
    """Those of them that are in the graph: for `dense`, those with a vector; for `classes`, those
    that have enough nouns and are not set aside."""
    isolated: int
    edges: int
    cliques: int
    """Maximal cliques whose members share a noun, candidates or not. For `classes`, the
    different sets of members."""
    candidates: int
    ambiguous: int
    after_rules: int

    @classmethod
    def of(
        cls,
        graph: Graph,
        candidates: Sequence[CandidateSense],
        *,
        frequent: int,
        cliques: int,
        vague_nouns: Set[str],
    ) -> Self:
        senses = defaultdict(list)
        for candidate in candidates:
            senses[candidate.adjective].append(candidate.nouns)
        return cls(
            frequent=frequent,
            adjectives=len(graph.words),
            isolated=sum(not len(graph.neighbours(node)) for node in range(len(graph.words))),
            edges=graph.edge_count,
            cliques=cliques,
            candidates=len(candidates),
            ambiguous=sum(len(own) >= MIN_SENSES for own in senses.values()),
            after_rules=sum(passes_rules(own, vague_nouns) for own in senses.values()),
        )


def frequent_rows(counts: Counts, minimum: int) -> Indices:
    rows = np.flatnonzero(counts.adjective_freq >= minimum)
    if not len(rows):
        message = _(
            "No adjective occurs {minimum:,} times; the most frequent occurs {most:,} times. "
            "Lower min-adj-freq."
        )
        text = message.format(minimum=minimum, most=counts.adjective_freq.max(initial=0))
        raise NothingToCompare(text, field="min_adj_freq")
    return rows
