"""The paper's methods: from a graph of adjectives to the cliques that are candidate senses."""

from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.counts import Counts
from induction.core.corpus.index import CorpusIndex
from induction.core.runs.cliques import bit_set, elements_of, find_cliques, specific_nouns
from induction.core.runs.dense import dense_graph
from induction.core.runs.errors import CapReached
from induction.core.runs.figures import Figures, frequent_rows
from induction.core.runs.graph import Graph
from induction.core.runs.parameters import Parameters, check_vectors
from induction.core.runs.sparse import sparse_graph
from induction.core.vectors.store import VectorStore

MAX_ADJECTIVES = 50_000


class CliqueSenses(NamedTuple):
    candidates: list[CandidateSense]
    figures: Figures
    graph: Graph


def by_cliques(
    index: CorpusIndex, vectors: VectorStore | None, parameters: Parameters, progress: Progress
) -> CliqueSenses:
    check_vectors(parameters.method, present=vectors is not None)
    counts, language = index.counts(), index.language
    frequent = frequent_rows(counts, parameters.min_adj_freq)
    if len(frequent) > MAX_ADJECTIVES:
        message = _("A run compares up to {cap:,} adjectives, not {count:,}. Raise min-adj-freq.")
        raise CapReached(
            message.format(cap=MAX_ADJECTIVES, count=len(frequent)), field="min_adj_freq"
        )
    try:
        if vectors is not None and parameters.method == "dense":
            adjectives = [counts.adjectives[row] for row in frequent]
            graph = dense_graph(adjectives, vectors, parameters.cutoff, progress)
        else:
            graph = sparse_graph(counts, frequent, parameters, progress)
        candidates, cliques = _validated_cliques(graph, counts, parameters, progress)
    except CapReached as cap:
        raise CapReached(f"{cap} {_advice(parameters)}") from None
    figures = Figures.of(
        graph, candidates, frequent=len(frequent), cliques=cliques, vague_nouns=language.vague_nouns
    )
    return CliqueSenses(candidates, figures, graph)


def _validated_cliques(
    graph: Graph, counts: Counts, parameters: Parameters, progress: Progress
) -> tuple[list[CandidateSense], int]:
    """The candidates, and the number of cliques that they were chosen from."""
    progress.stage(_("Searching for cliques"))
    nouns, pairs = _validating_nouns(graph.words, counts, parameters)
    rows = [slice(*ends) for ends in pairwise(pairs.indptr.tolist())]
    noun_sets = [bit_set(pairs.indices[row]) for row in rows]
    neighbours = [bit_set(graph.neighbours(node)) for node in range(len(graph.words))]
    cliques = find_cliques(neighbours, noun_sets, cap=parameters.max_cliques, progress=progress)
    progress.stage(_("Finding each clique's own nouns"))
    candidates = []
    for node, own in groupby(specific_nouns(cliques), itemgetter(0)):
        row = rows[node]
        freq = dict(zip(pairs.indices[row].tolist(), pairs.data[row].tolist(), strict=True))
        for _node, clique in own:
            members = tuple(graph.words[member] for member in clique.members)
            ranked = sorted((-freq[noun], noun) for noun in elements_of(clique.nouns))
            specific = tuple(nouns[noun] for _count, noun in ranked)
            candidates.append(CandidateSense(graph.words[node], members, specific))
        progress.advance()
    candidates.sort(key=lambda sense: (sense.adjective, -len(sense.nouns), sense.members))
    return candidates, len(cliques)


def _validating_nouns(
    adjectives: list[str], counts: Counts, parameters: Parameters
) -> tuple[list[str], csr_array]:
    """The nouns from the most frequent on, and the counts with a column for each.

    Shared nouns tend to be frequent, so in this order the bit sets shrink as a clique grows.
    """
    by_frequency = np.argsort(-counts.noun_freq, kind="stable")
    columns = by_frequency[counts.noun_freq[by_frequency] >= parameters.min_noun_freq]
    row_of = {adjective: row for row, adjective in enumerate(counts.adjectives)}
    pairs = counts.pairs[[row_of[adjective] for adjective in adjectives]][:, columns]
    pairs.data[pairs.data < parameters.min_pair_freq] = 0
    pairs.eliminate_zeros()
    return [counts.nouns[column] for column in columns], pairs


def _advice(parameters: Parameters) -> str:
    if parameters.method == "dense":
        message = _("Nothing was stored. Try a higher cut-off than {cutoff}, or fewer adjectives.")
    else:
        message = _(
            "Nothing was stored. Try fewer neighbours than {neighbours}, or fewer adjectives."
        )
    return message.format(**parameters.values())
