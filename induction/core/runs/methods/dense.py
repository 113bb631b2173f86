"""The method `dense`: cliques of adjectives with similar word vectors."""

from dataclasses import replace
from typing import TYPE_CHECKING

from huwic_base.i18n import gettext_noop
from huwic_base.options import Range
from induction.core.runs.methods.base import MIN_ADJ_FREQ, Parameter
from induction.core.runs.methods.clique_method import CLIQUE_PARAMETERS, CliqueMethod, scaled

if TYPE_CHECKING:
    from induction.core.runs.graph import Graph, Indices
    from induction.core.runs.parameters import Parameters
    from induction.core.runs.pipeline import RunInputs


class DenseMethod(CliqueMethod):
    """The defaults are the paper's, on any corpus."""

    name = "dense"
    label = gettext_noop("Dense")
    meaning = gettext_noop("the paper's cliques of adjectives with similar word vectors")
    parameters = (
        replace(scaled(MIN_ADJ_FREQ, 200), sweep_factors=(1, 2, 4)),
        Parameter(
            "cutoff",
            gettext_noop("Cut-off"),
            gettext_noop("The cosine at which two adjectives are joined."),
            Range(float, 0, 1, "(]"),
            default=0.7,
            sweep_values=(0.6, 0.65, 0.7, 0.75, 0.8),
        ),
        *CLIQUE_PARAMETERS,
    )
    needs_vectors = True
    figures = ("frequent", "adjectives", "edges", "isolated", "cliques", "ambiguous", "after_rules")
    cap_advice = gettext_noop(
        "Nothing was stored. Try a higher cut-off than {cutoff}, or fewer adjectives."
    )

    def graph(self, inputs: "RunInputs", rows: "Indices", parameters: "Parameters") -> "Graph":
        """Joins the adjectives whose cosine reaches the cut-off."""
        from induction.core.runs.paper.dense_graph import dense_graph

        assert inputs.vectors is not None
        adjectives = [inputs.counts.adjectives[row] for row in rows]
        return dense_graph(adjectives, inputs.vectors, parameters.cutoff, inputs.progress)
