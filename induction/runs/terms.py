"""What the pages call methods, parameters and figures, and how they explain them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Term(NamedTuple):
    label: StrOrPromise
    meaning: StrOrPromise


METHOD_TERMS = {
    "classes": Term(
        _("Classes"),
        _("groups each adjective's nouns by meaning, and finds the most (recommended)"),
    ),
    "dense": Term(_("Dense"), _("the paper's cliques of adjectives with similar word vectors")),
    "sparse": Term(_("Sparse"), _("the paper's cliques of adjectives that go with the same nouns")),
}

PARAMETER_TERMS = {
    "min_adj_freq": Term(_("Min. adjective frequency"), _("Rarer adjectives are left out.")),
    "min_likeness": Term(
        _("Likeness within a class"),
        _("How alike its nouns must be. Higher gives narrower senses."),
    ),
    "min_confidence": Term(_("Min. confidence"), _("Less sure adjectives are left out.")),
    "cutoff": Term(_("Cut-off"), _("The cosine at which two adjectives are joined.")),
    "min_context_freq": Term(
        _("Min. context frequency"),
        _("A noun is a context if it goes this often with one adjective."),
    ),
    "smoothing": Term(_("Smoothing (λ)"), _("The weight of an adjective's own counts.")),
    "neighbours": Term(_("Neighbours (b)"), _("How many nearest others each adjective takes.")),
    "mass": Term(_("Mass (q)"), _("The share of its cross entropy that they may add up to.")),
    "min_pair_freq": Term(
        _("Min. phrase frequency"), _("Rarer adjective–noun phrases are ignored.")
    ),
    "min_noun_freq": Term(_("Min. noun frequency"), _("Rarer nouns are ignored.")),
    "max_cliques": Term(_("Cap on cliques"), _("Past this many, the search gives up.")),
}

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
FIGURES_OF = {
    "classes": ("frequent", "adjectives", "candidates", "ambiguous", "after_rules"),
    "dense": ("frequent", "adjectives", "edges", "isolated", "cliques", "ambiguous", "after_rules"),
    "sparse": ("frequent", "edges", "isolated", "cliques", "ambiguous", "after_rules"),
}
"""Those that say something of a method's run."""


def figure_terms(method: str) -> dict[str, Term]:
    return {name: FIGURE_TERMS[name] for name in FIGURES_OF[method]}


def labelled(parameters: Mapping[str, Any]) -> list[tuple[StrOrPromise, Any]]:
    """In the order of the form, which the database does not keep."""
    return [
        (term.label, parameters[name])
        for name, term in PARAMETER_TERMS.items()
        if name in parameters
    ]
