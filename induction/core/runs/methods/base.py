"""What a method supplies.

Every command loads the methods, for their parameters. So a method's module imports NumPy and
other heavy libraries inside `find`.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from huwic_base.i18n import gettext_noop
from huwic_base.options import Range
from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.wording import worded_noop

if TYPE_CHECKING:
    from induction.core.classes.ranking import ScoredWord
    from induction.core.runs.graph import Graph
    from induction.core.runs.parameters import Parameters
    from induction.core.runs.pipeline import RunInputs

FREQUENCY = Range(int, 1, 1_000_000_000)
PAPER_TOKENS = 91_400_000
ROUND_NUMBERS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 400, 1000, 2000, 5000)


@dataclass(frozen=True)
class Parameter:
    """A number that a method takes. Methods that share its name share its meaning and range."""

    name: str
    label: str
    meaning: str
    """Like the label, it is marked with `gettext_noop` or `worded_noop`."""
    range: Range
    default: float
    size_exponent: float = 0
    """If set, `default` is the paper's, and the suggested value is scaled from it by this power of
    the corpus's size. At 0.5, a smaller corpus gives up some words and some certainty."""
    suggested_by_default: bool = False
    """Whether the suggested value replaces `default` wherever the corpus is known."""
    sweep_values: Sequence[float] = ()
    """What the form of a sweep offers."""
    sweep_factors: Sequence[int] = (1,)
    """Without `sweep_values`, it offers these multiples of the suggested value."""

    def suggested(self, tokens: int) -> float:
        """The value to offer for a corpus of so many tokens."""
        if not self.size_exponent:
            return self.default
        exact = self.default * (max(tokens, 1) / PAPER_TOKENS) ** self.size_exponent
        return min(ROUND_NUMBERS, key=lambda number: abs(math.log(number / exact)))


MIN_ADJ_FREQ = Parameter(
    "min_adj_freq",
    worded_noop("Min. adjective frequency"),
    worded_noop("Rarer adjectives are left out."),
    FREQUENCY,
    default=1,
)
MIN_PAIR_FREQ = Parameter(
    "min_pair_freq",
    gettext_noop("Min. phrase frequency"),
    worded_noop("Rarer adjective–noun phrases are ignored."),
    FREQUENCY,
    default=1,
)
MIN_NOUN_FREQ = Parameter(
    "min_noun_freq",
    worded_noop("Min. noun frequency"),
    worded_noop("Rarer nouns are ignored."),
    FREQUENCY,
    default=1,
)


@dataclass(frozen=True)
class MethodResult:
    """What a method found in a corpus."""

    candidates: Sequence[CandidateSense]
    graph: "Graph"
    """The words that it examined, each linked to its near-synonyms."""
    frequent: int
    """The number of words that were frequent enough, examined or not."""
    cliques: int = 0
    ranking: "list[ScoredWord] | None" = None
    """Given by a method that scores and groups its own candidates."""


class Method(ABC):
    """One way to find candidates. Its texts are marked with `gettext_noop`."""

    name: str
    label: str
    meaning: str
    parameters: Sequence[Parameter]
    """In the order in which pages show them."""
    parts_of_speech: Sequence[str]
    """The Universal Dependencies tags of the words whose senses it can find."""
    needs_vectors = False

    figures: Sequence[str] = ("frequent", "adjectives", "candidates", "ambiguous", "after_rules")
    """The fields of `RunFigures` that its pages show."""
    form_advice = ""
    """Shown above its parameters. `{tokens}` stands for the size of the corpus."""
    empty_advice = gettext_noop("This run found no candidate.")
    finds_cliques = False
    """Whether a candidate's nouns are those that no other clique of its word shares."""
    applies_rules = False
    """Whether it gives only words that pass the rules, so that pages need not mark them."""
    account = ""
    limitation = ""
    """What datasheets tell of how it finds senses, and what they warn of. Both stay in English."""
    points_per_part = 1
    """How many points of a sweep one worker takes at a time. They share their `RunInputs`."""

    def __init__(self) -> None:
        if not re.fullmatch("[a-z]{1,20}", self.name):  # Inventories can store no other.
            raise ValueError(f"A method's name is 1 to 20 letters from a to z, not {self.name!r}.")

    def suggested(self, tokens: int) -> dict[str, float]:
        """The value to offer for each parameter, for a corpus of so many tokens."""
        return {parameter.name: parameter.suggested(tokens) for parameter in self.parameters}

    @abstractmethod
    def find(self, inputs: "RunInputs", parameters: "Parameters") -> MethodResult:
        """The candidates in a corpus. The same input must give the same result."""
