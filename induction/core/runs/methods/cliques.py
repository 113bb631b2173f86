"""The paper's methods, `dense` and `sparse`. They differ only in how they make the graph."""

from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING

from huwic_base.i18n import gettext as _
from huwic_base.i18n import gettext_noop
from huwic_base.options import Range
from induction.core.runs.errors import CapReached
from induction.core.runs.methods.base import (
    FREQUENCY,
    MIN_ADJ_FREQ,
    MIN_NOUN_FREQ,
    MIN_PAIR_FREQ,
    Method,
    MethodResult,
    Parameter,
)

if TYPE_CHECKING:
    from induction.core.runs.graph import Graph, Indices
    from induction.core.runs.parameters import Parameters
    from induction.core.runs.pipeline import RunInputs

MAX_ADJECTIVES = 50_000
_MIN_ADJ_FREQ = replace(MIN_ADJ_FREQ, size_exponent=0.5, sweep_factors=(1, 2, 4))
_SEARCH_PARAMETERS = (
    MIN_PAIR_FREQ,
    replace(MIN_NOUN_FREQ, default=50, size_exponent=0.5),
    Parameter(
        "max_cliques",
        gettext_noop("Cap on cliques"),
        gettext_noop("Past this many, the search gives up."),
        Range(int, 1, 2_000_000),
        default=250_000,
    ),
)


class CliqueMethod(Method):
    """Makes a graph of adjectives (§3.5), and takes its cliques as candidates (§3.6)."""

    parts_of_speech = ("ADJ",)
    finds_cliques = True
    form_advice = gettext_noop(
        "The suggested frequencies are the paper's, scaled from its 91 million tokens to this "
        "corpus's {tokens}."
    )
    cap_advice: str
    """What to try when there are too many edges or cliques. It may name `{parameters}`."""

    @abstractmethod
    def graph(self, inputs: "RunInputs", rows: "Indices", parameters: "Parameters") -> "Graph":
        """The graph of the adjectives in these rows of the corpus's counts."""

    def find(self, inputs: "RunInputs", parameters: "Parameters") -> MethodResult:
        """The cliques that have specific nouns. Raises `CapReached` if there are too many."""
        from induction.core.runs.paper.clique_senses import clique_senses

        rows = inputs.frequent_rows(parameters.min_adj_freq)
        if len(rows) > MAX_ADJECTIVES:
            message = _(
                "A run compares up to {cap:,} adjectives, not {count:,}. Raise min-adj-freq."
            )
            raise CapReached(
                message.format(cap=MAX_ADJECTIVES, count=len(rows)), field="min_adj_freq"
            )
        try:
            graph = self.graph(inputs, rows, parameters)
            candidates, cliques = clique_senses(graph, inputs.counts, parameters, inputs.progress)
        except CapReached as cap:
            raise CapReached(f"{cap} {_(self.cap_advice).format(**parameters.values())}") from None
        return MethodResult(candidates, graph, len(rows), cliques)


class DenseMethod(CliqueMethod):
    """The defaults are the paper's, on any corpus. Only the suggestions follow its size.

    >>> suggested = DenseMethod().suggested(6_000_000)
    >>> suggested["min_adj_freq"], suggested["min_noun_freq"]
    (50, 10)
    """

    name = "dense"
    label = gettext_noop("Dense")
    meaning = gettext_noop("the paper's cliques of adjectives with similar word vectors")
    account = (
        "The method “dense”, of Héja and Ligeti-Nagy (2022), proposed senses as cliques of "
        "adjectives with similar word vectors."
    )
    parameters = (
        replace(_MIN_ADJ_FREQ, default=200),
        Parameter(
            "cutoff",
            gettext_noop("Cut-off"),
            gettext_noop("The cosine at which two adjectives are joined."),
            Range(float, 0, 1, "(]"),
            default=0.7,
            sweep_values=(0.6, 0.65, 0.7, 0.75, 0.8),
        ),
        *_SEARCH_PARAMETERS,
    )
    needs_vectors = True
    figures = ("frequent", "adjectives", "edges", "isolated", "cliques", "ambiguous", "after_rules")
    empty_advice = gettext_noop(
        "This run found no candidate. Try lower frequencies, or a lower cut-off."
    )
    cap_advice = gettext_noop(
        "Nothing was stored. Try a higher cut-off than {cutoff}, or fewer adjectives."
    )

    def graph(self, inputs: "RunInputs", rows: "Indices", parameters: "Parameters") -> "Graph":
        """Joins the adjectives whose cosine reaches the cut-off."""
        from induction.core.runs.paper.dense_graph import dense_graph

        assert inputs.vectors is not None
        adjectives = [inputs.counts.adjectives[row] for row in rows]
        return dense_graph(adjectives, inputs.vectors, parameters.cutoff, inputs.progress)


class SparseMethod(CliqueMethod):
    """The paper's two frequencies find nothing in a small corpus, so their defaults are scaled."""

    name = "sparse"
    label = gettext_noop("Sparse")
    meaning = gettext_noop("the paper's cliques of adjectives that go with the same nouns")
    account = (
        "The method “sparse”, of Héja and Ligeti-Nagy (2022), proposed senses as cliques of "
        "adjectives that go with the same nouns."
    )
    parameters = (
        replace(_MIN_ADJ_FREQ, default=400, suggested_by_default=True),
        Parameter(
            "min_context_freq",
            gettext_noop("Min. context frequency"),
            gettext_noop("A noun is a context if it goes this often with one adjective."),
            FREQUENCY,
            default=100,
            size_exponent=1,
            suggested_by_default=True,
        ),
        Parameter(
            "smoothing",
            gettext_noop("Smoothing (λ)"),
            gettext_noop("The weight of an adjective's own counts."),
            Range(float, 0, 1, "()"),
            default=0.5,
        ),
        Parameter(
            "neighbours",
            gettext_noop("Neighbours (b)"),
            gettext_noop("How many nearest others each adjective takes."),
            Range(int, 1, 1000),
            default=10,
            sweep_values=(2, 3, 5, 10, 20),
        ),
        Parameter(
            "mass",
            gettext_noop("Mass (q)"),
            gettext_noop("The share of its cross entropy that they may add up to."),
            Range(float, 0, 1, "(]"),
            default=1.0,
        ),
        *_SEARCH_PARAMETERS,
    )
    figures = ("frequent", "edges", "isolated", "cliques", "ambiguous", "after_rules")
    empty_advice = gettext_noop(
        "This run found no candidate. Try lower frequencies, or more neighbours."
    )
    cap_advice = gettext_noop(
        "Nothing was stored. Try fewer neighbours than {neighbours}, or fewer adjectives."
    )

    def graph(self, inputs: "RunInputs", rows: "Indices", parameters: "Parameters") -> "Graph":
        """Joins each adjective to its nearest others by cross entropy."""
        from induction.core.runs.paper.sparse_graph import sparse_graph

        return sparse_graph(inputs.counts, rows, parameters, inputs.progress)
