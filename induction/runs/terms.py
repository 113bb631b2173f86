"""What the pages call a run's figures and parameters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from induction.core.runs.methods.base import Method


class Term(NamedTuple):
    label: StrOrPromise
    meaning: StrOrPromise


FIGURE_TERMS = {
    "frequent": Term(_("Adjectives"), _("frequent enough")),
    "adjectives": Term(_("Examined"), _("fit for the method")),
    "edges": Term(_("Edges"), _("between adjectives")),
    "isolated": Term(_("Isolated"), _("with no edge")),
    "cliques": Term(_("Cliques"), _("sharing a noun")),
    "candidates": Term(_("Candidates"), _("proposed senses")),
    "ambiguous": Term(_("Ambiguous"), _("two candidates or more")),
    "after_rules": Term(_("Pass the rules"), _("with two nouns each")),
}


def figure_terms(method: Method) -> dict[str, Term]:
    return {name: FIGURE_TERMS[name] for name in method.figures}


def parameter_labels(method: Method) -> dict[str, str]:
    return {parameter.name: gettext(parameter.label) for parameter in method.parameters}


def labelled(method: Method, values: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """In the method's order, which the database does not keep."""
    labels = parameter_labels(method)
    return [(label, values[name]) for name, label in labels.items() if name in values]
