"""What the pages call a run's figures and parameters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from induction.core.corpus.wording import worded, worded_noop
from induction.core.runs.methods.base import Method


class Term(NamedTuple):
    label: str
    meaning: str


FIGURE_TERMS = {
    "frequent": Term(worded_noop("Adjectives"), worded_noop("frequent enough")),
    "adjectives": Term(worded_noop("Examined"), worded_noop("fit for the method")),
    "edges": Term(worded_noop("Edges"), worded_noop("between adjectives")),
    "isolated": Term(worded_noop("Isolated"), worded_noop("with no edge")),
    "cliques": Term(worded_noop("Cliques"), worded_noop("sharing a noun")),
    "candidates": Term(worded_noop("Candidates"), worded_noop("proposed senses")),
    "ambiguous": Term(worded_noop("Ambiguous"), worded_noop("two candidates or more")),
    "after_rules": Term(worded_noop("Pass the rules"), worded_noop("with two nouns each")),
}


def figure_terms(method: Method, pos: str) -> dict[str, Term]:
    return {
        name: Term(*(worded(text, pos) for text in FIGURE_TERMS[name])) for name in method.figures
    }


def parameter_labels(method: Method, pos: str) -> dict[str, str]:
    return {parameter.name: worded(parameter.label, pos) for parameter in method.parameters}


def labelled(method: Method, pos: str, values: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """In the method's order, which the database does not keep."""
    labels = parameter_labels(method, pos)
    return [(label, values[name]) for name, label in labels.items() if name in values]
