"""What the paper's two methods share. They differ only in how they make the graph."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING

from huwic_base.i18n import gettext as _
from huwic_base.i18n import gettext_noop
from huwic_base.options import Range
from induction.core.runs.errors import CapReached
from induction.core.runs.methods.base import (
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
PAPER_TOKENS = 91_400_000
ROUND_NUMBERS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 400, 1000, 2000, 5000)


def scaled(parameter: Parameter, in_paper: int, *, power: float = 0.5) -> Parameter:
    """A frequency that starts at the paper's value, with a suggestion that follows the corpus.

    The suggestion grows with this power of the corpus's size. By the square root, a smaller
    corpus gives up some words and some certainty.

    >>> scaled(MIN_NOUN_FREQ, 200).suggested(6_000_000)
    50
    """

    def suggest(tokens: int) -> int:
        exact = in_paper * (max(tokens, 1) / PAPER_TOKENS) ** power
        return min(ROUND_NUMBERS, key=lambda number: abs(math.log(number / exact)))

    return replace(parameter, default=in_paper, in_paper=in_paper, suggest=suggest)


CLIQUE_PARAMETERS = (
    MIN_PAIR_FREQ,
    scaled(MIN_NOUN_FREQ, 50),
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
    empty_advice = gettext_noop(
        "This run found no candidate. Try lower frequencies, or a looser graph: a lower cut-off "
        "or more neighbours."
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
