"""What a run can be told, what each method listens to, and the values that suit a corpus."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from huwic_base.errors import BadInput
from huwic_base.i18n import gettext as _
from huwic_base.options import Range, given, option_name

PAPER_TOKENS = 91_400_000
ROUND_NUMBERS = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 400, 1000, 2000, 5000)


@dataclass(frozen=True)
class Method:
    needs_vectors: bool
    parameters: tuple[str, ...]
    scaled_defaults: tuple[str, ...] = ()
    """Parameters whose default is the value suggested for the corpus, not the paper's."""
    of_paper: bool = True
    """The paper's methods search for cliques, with thresholds that follow the corpus's size."""


_CLIQUE_PARAMETERS = ("min_pair_freq", "min_noun_freq", "max_cliques")
METHODS = {
    "classes": Method(
        needs_vectors=False,
        parameters=(
            *("min_adj_freq", "min_likeness", "min_confidence"),
            *("min_pair_freq", "min_noun_freq"),
        ),
        of_paper=False,
    ),
    "dense": Method(needs_vectors=True, parameters=("min_adj_freq", "cutoff", *_CLIQUE_PARAMETERS)),
    "sparse": Method(
        needs_vectors=False,
        parameters=(
            *("min_adj_freq", "min_context_freq", "smoothing", "neighbours", "mass"),
            *_CLIQUE_PARAMETERS,
        ),
        scaled_defaults=("min_adj_freq", "min_context_freq"),
    ),
}


_FREQUENCY = Range(int, 1, 1_000_000_000)
RANGES = {
    "min_adj_freq": _FREQUENCY,
    "min_likeness": Range(float, 0, 1, "()"),
    "min_confidence": Range(float, 0, 1, "()"),
    "cutoff": Range(float, 0, 1, "(]"),
    "min_context_freq": _FREQUENCY,
    "smoothing": Range(float, 0, 1, "()"),
    "neighbours": Range(int, 1, 1000),
    "mass": Range(float, 0, 1, "(]"),
    "min_pair_freq": _FREQUENCY,
    "min_noun_freq": _FREQUENCY,
    "max_cliques": Range(int, 1, 2_000_000),
}


@dataclass(frozen=True)
class Parameters:
    """A method and its settings, which start as the paper's. Every minimum is inclusive."""

    method: str = "dense"
    min_adj_freq: int = 200
    cutoff: float = 0.7
    min_context_freq: int = 100
    smoothing: float = 0.5
    neighbours: int = 10
    mass: float = 1.0
    min_pair_freq: int = 1
    min_noun_freq: int = 50
    max_cliques: int = 250_000
    min_likeness: float = 0.35
    min_confidence: float = 0.1

    def __post_init__(self) -> None:
        for name, value in self.values().items():
            RANGES[name].check(name, value)

    @classmethod
    def for_corpus(cls, method: str, tokens: int, /, **options: Any) -> Self:
        """The given values, and defaults for the rest and for those given as None.

        >>> Parameters.for_corpus("sparse", 6_000_000, neighbours=5).min_context_freq
        5
        """
        values = {key.replace("-", "_"): value for key, value in given(**options).items()}
        taken = method_named(method).parameters
        for name in values:
            if name not in taken:
                message = _("The method “{method}” has no parameter {name}. It has: {known}.")
                known = ", ".join(map(option_name, taken))
                text = message.format(method=method, name=option_name(name), known=known)
                raise BadInput(text, field=name)
        suggested = cls.suggested(method, tokens).values()
        defaults = {name: suggested[name] for name in METHODS[method].scaled_defaults}
        return replace(cls.reference(method), **(defaults | values))

    @classmethod
    def reference(cls, method: str) -> Self:
        """The paper's settings for its methods. `classes` weighs rare words, so it keeps them."""
        if method == "classes":
            return cls(method, min_adj_freq=1, min_noun_freq=1)
        return cls(method, min_adj_freq=400) if method == "sparse" else cls(method)

    @classmethod
    def suggested(cls, method: str, tokens: int) -> Self:
        """The paper's thresholds, scaled from its 91 million tokens to a corpus of this size.

        Word frequencies follow the root of the size, so that a smaller corpus gives up some
        adjectives and some certainty. Pair frequencies follow the size itself.

        >>> suggested = Parameters.suggested("dense", 6_000_000)
        >>> suggested.min_adj_freq, suggested.min_noun_freq
        (50, 10)
        """
        paper = cls.reference(method)
        if not method_named(method).of_paper:
            return paper
        share = max(tokens, 1) / PAPER_TOKENS
        return replace(
            paper,
            min_adj_freq=_rounded(paper.min_adj_freq * math.sqrt(share)),
            min_noun_freq=_rounded(paper.min_noun_freq * math.sqrt(share)),
            min_context_freq=_rounded(paper.min_context_freq * share),
        )

    def values(self) -> dict[str, Any]:
        """The settings that this method listens to."""
        return {name: getattr(self, name) for name in method_named(self.method).parameters}


def method_named(name: str) -> Method:
    try:
        return METHODS[name]
    except KeyError:
        message = _("There is no method “{name}”. Choose from: {known}.")
        raise BadInput(
            message.format(name=name, known=", ".join(METHODS)), field="method"
        ) from None


def default_method(options: Mapping[str, Any], *, with_vectors: bool) -> str:
    """`classes`, unless a parameter is given that only another method has.

    >>> default_method({"min-adj-freq": 50, "cutoff": None}, with_vectors=True)
    'classes'
    >>> default_method({"cutoff": 0.7}, with_vectors=True)
    'dense'
    >>> default_method({"max_cliques": 1000}, with_vectors=False)
    'sparse'
    """
    names = {name.replace("-", "_") for name, value in options.items() if value not in (None, [])}
    fitting = [name for name, method in METHODS.items() if names <= set(method.parameters)]
    possible = [name for name in fitting if with_vectors or not METHODS[name].needs_vectors]
    return (possible or fitting or ["classes"])[0]


def check_vectors(method: str, *, present: bool) -> None:
    if method_named(method).needs_vectors and not present:
        message = _("The method “{method}” needs vectors. Name some, or use “classes” or “sparse”.")
        raise BadInput(message.format(method=method), field="vectors")


def _rounded(value: float) -> int:
    return min(ROUND_NUMBERS, key=lambda number: abs(math.log(number / value)))
