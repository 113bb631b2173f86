"""The method `sparse`: cliques of adjectives that go with the same nouns."""

from dataclasses import replace
from typing import TYPE_CHECKING

from huwic_base.i18n import gettext_noop
from huwic_base.options import Range
from induction.core.runs.methods.base import FREQUENCY, MIN_ADJ_FREQ, Parameter
from induction.core.runs.methods.clique_method import CLIQUE_PARAMETERS, CliqueMethod, scaled

if TYPE_CHECKING:
    from induction.core.runs.graph import Graph, Indices
    from induction.core.runs.parameters import Parameters
    from induction.core.runs.pipeline import RunInputs

_MIN_CONTEXT_FREQ = Parameter(
    "min_context_freq",
    gettext_noop("Min. context frequency"),
    gettext_noop("A noun is a context if it goes this often with one adjective."),
    FREQUENCY,
    default=1,
)


class SparseMethod(CliqueMethod):
    """The paper's two frequencies find nothing in a small corpus, so their defaults are scaled."""

    name = "sparse"
    label = gettext_noop("Sparse")
    meaning = gettext_noop("the paper's cliques of adjectives that go with the same nouns")
    parameters = (
        replace(scaled(MIN_ADJ_FREQ, 400), suggested_by_default=True, sweep_factors=(1, 2, 4)),
        replace(scaled(_MIN_CONTEXT_FREQ, 100, power=1), suggested_by_default=True),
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
        *CLIQUE_PARAMETERS,
    )
    figures = ("frequent", "edges", "isolated", "cliques", "ambiguous", "after_rules")
    cap_advice = gettext_noop(
        "Nothing was stored. Try fewer neighbours than {neighbours}, or fewer adjectives."
    )

    def graph(self, inputs: "RunInputs", rows: "Indices", parameters: "Parameters") -> "Graph":
        """Joins each adjective to its nearest others by cross entropy."""
        from induction.core.runs.paper.sparse_graph import sparse_graph

        return sparse_graph(inputs.counts, rows, parameters, inputs.progress)
