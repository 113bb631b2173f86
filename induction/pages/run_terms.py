"""What the pages call methods and parameters, and how they explain them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Term(NamedTuple):
    label: StrOrPromise
    meaning: StrOrPromise


METHOD_TERMS = {
    "classes": Term(
        _("Classes"), _("groups each adjective's nouns by meaning; finds most, and vectors help")
    ),
    "dense": Term(_("Dense"), _("adjectives are near if their word vectors are")),
    "sparse": Term(
        _("Sparse"), _("they are near if they go with the same nouns; needs no vectors")
    ),
}

PARAMETER_TERMS = {
    "min_adj_freq": Term(_("Adjective frequency"), _("Rarer adjectives are left out.")),
    "min_likeness": Term(
        _("Likeness within a class"),
        _("How alike its nouns must be. Higher gives narrower senses."),
    ),
    "min_confidence": Term(_("Confidence"), _("Less sure adjectives are left out.")),
    "cutoff": Term(_("Cut-off"), _("The cosine at which two adjectives are joined.")),
    "min_context_freq": Term(
        _("Context frequency"), _("A noun is a context if it goes this often with one adjective.")
    ),
    "smoothing": Term(_("Smoothing (λ)"), _("The weight of an adjective's own counts.")),
    "neighbours": Term(_("Neighbours (b)"), _("How many nearest others each adjective takes.")),
    "mass": Term(_("Mass (q)"), _("The share of its cross entropy that they may add up to.")),
    "min_pair_freq": Term(_("Pair frequency"), _("Rarer adjective–noun pairs validate nothing.")),
    "min_noun_freq": Term(_("Noun frequency"), _("Rarer nouns validate nothing.")),
    "max_cliques": Term(_("Cap on cliques"), _("Past this many, the search gives up.")),
}


def labelled(parameters: Mapping[str, Any]) -> list[tuple[StrOrPromise, Any]]:
    """In the order of the form, which the database does not keep."""
    return [
        (term.label, parameters[name])
        for name, term in PARAMETER_TERMS.items()
        if name in parameters
    ]
