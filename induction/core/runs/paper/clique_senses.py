"""Section 3.6 of Héja and Ligeti-Nagy (2022): from a graph of adjectives to candidate senses.

1. An adjective's nouns are those that reach min-pair-freq and min-noun-freq.
2. A maximal clique of two or more adjectives is kept if they share a noun.
3. For each adjective, a clique's specific nouns are the shared nouns that none of its other
   cliques shares. A clique with a specific noun is a candidate sense of that adjective.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np
from scipy.sparse import csr_array

from huwic_base.i18n import gettext as _
from huwic_base.progress import Progress
from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.counts import Counts
from induction.core.runs.graph import Graph
from induction.core.runs.paper.clique_search import Clique, bit_set, elements_of, find_cliques
from induction.core.runs.parameters import Parameters


def clique_senses(
    graph: Graph, counts: Counts, parameters: Parameters, progress: Progress
) -> tuple[list[CandidateSense], int]:
    """Gives the graph's candidates by adjective, and the number of cliques kept in step 2."""
    progress.stage(_("Searching for cliques"))
    nouns, pairs = _frequent_nouns(graph.words, counts, parameters)
    rows = [slice(*ends) for ends in pairwise(pairs.indptr.tolist())]
    noun_sets = [bit_set(pairs.indices[row]) for row in rows]
    neighbours = [bit_set(graph.neighbours(node)) for node in range(len(graph.words))]
    # Step 2.
    cliques = find_cliques(neighbours, noun_sets, cap=parameters.max_cliques, progress=progress)
    progress.stage(_("Finding each clique's own nouns"))
    candidates = []
    for node, own in groupby(specific_nouns(cliques), itemgetter(0)):
        row = rows[node]
        freq = dict(zip(pairs.indices[row].tolist(), pairs.data[row].tolist(), strict=True))
        for _node, clique in own:
            members = tuple(graph.words[other] for other in clique.nodes)
            ranked = sorted((-freq[noun], noun) for noun in elements_of(clique.nouns))
            specific = tuple(nouns[noun] for _count, noun in ranked)
            candidates.append(CandidateSense(graph.words[node], members, specific))
        progress.advance()
    candidates.sort(key=lambda sense: (sense.adjective, -len(sense.nouns), sense.members))
    return candidates, len(cliques)


def _frequent_nouns(
    adjectives: list[str], counts: Counts, parameters: Parameters
) -> tuple[list[str], csr_array]:
    """Step 1: the nouns, most frequent first, and the adjectives' counts with a column for each.

    Shared nouns tend to be frequent, so in this order the bit sets shrink as a clique grows.
    """
    by_frequency = np.argsort(-counts.noun_freq, kind="stable")
    columns = by_frequency[counts.noun_freq[by_frequency] >= parameters.min_noun_freq]
    row_of = {adjective: row for row, adjective in enumerate(counts.adjectives)}
    pairs = counts.pairs[[row_of[adjective] for adjective in adjectives]][:, columns]
    pairs.data[pairs.data < parameters.min_pair_freq] = 0
    pairs.eliminate_zeros()
    return [counts.nouns[column] for column in columns], pairs


def specific_nouns(cliques: Iterable[Clique]) -> Iterator[tuple[int, Clique]]:
    """Step 3: yields each node with each of its cliques that has specific nouns, and only those."""
    cliques_of: defaultdict[int, list[Clique]] = defaultdict(list)
    for clique in cliques:
        for node in clique.nodes:
            cliques_of[node].append(clique)
    for node, own in sorted(cliques_of.items()):
        once = twice = 0
        for clique in own:
            twice |= once & clique.nouns
            once |= clique.nouns
        just_once = once ^ twice
        for clique in own:
            if specific := clique.nouns & just_once:
                yield node, Clique(clique.nodes, specific)
