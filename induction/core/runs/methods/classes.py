"""The method `classes`: a word's collocates are grouped, and the groups become its senses."""

from typing import TYPE_CHECKING

from huwic_base.i18n import gettext_noop
from huwic_base.options import Range
from induction.core.classes.settings import ClassSettings
from induction.core.corpus.collocates import PARTS_OF_SPEECH
from induction.core.corpus.wording import worded_noop
from induction.core.runs.methods.base import (
    MIN_ADJ_FREQ,
    MIN_NOUN_FREQ,
    MIN_PAIR_FREQ,
    Method,
    MethodResult,
    Parameter,
)

if TYPE_CHECKING:
    from induction.core.runs.parameters import Parameters
    from induction.core.runs.pipeline import RunInputs


class ClassesMethod(Method):
    """Runs the model of `induction.core.classes`."""

    name = "classes"
    label = gettext_noop("Classes")
    meaning = worded_noop(
        "groups each adjective's nouns by meaning, and finds the most (recommended)"
    )
    account = (
        "The method “classes” proposed senses by grouping a word’s collocates by their "
        "distributional similarity. It is HuWiC Workbench’s own, and not the clique method of Héja "
        "and Ligeti-Nagy (2022). Its weights were fitted on labels that a language model gave."
    )
    limitation = (
        "Senses were proposed by “classes”, which is not the method of Héja and Ligeti-Nagy "
        "(2022). It was fitted on model labels, mostly of Hungarian fiction about a century old, "
        "and people may draw the lines between senses elsewhere."
    )
    parameters = (
        MIN_ADJ_FREQ,
        Parameter(
            "min_likeness",
            gettext_noop("Likeness within a class"),
            worded_noop("How alike its nouns must be. Higher gives purer, smaller classes."),
            Range(float, 0, 1, "()"),
            default=ClassSettings.min_likeness,
            sweep_values=(0.45, 0.55, 0.65),
        ),
        Parameter(
            "min_confidence",
            gettext_noop("Min. confidence"),
            worded_noop("Less sure adjectives are left out."),
            Range(float, 0, 1, "()"),
            default=ClassSettings.min_confidence,
            sweep_values=(0.4, 0.6, 0.8),
        ),
        MIN_PAIR_FREQ,
        MIN_NOUN_FREQ,
    )
    parts_of_speech = PARTS_OF_SPEECH
    form_advice = gettext_noop(
        "These rarely need changing: the method ranks what it finds, so you can review from the "
        "top and stop where you like."
    )
    empty_advice = gettext_noop(
        "This run found no candidate. Try a lower confidence or likeness. For a very small corpus, "
        "try the method “Sparse”."
    )
    applies_rules = True
    points_per_part = 10  # Building the model takes longer than trying a point.

    def find(self, inputs: "RunInputs", parameters: "Parameters") -> MethodResult:
        """The senses of each word that has two or more, already ranked."""
        from induction.core.runs.near_synonym_graph import near_synonym_graph

        settings = ClassSettings(**parameters.values())
        frequent = inputs.frequent_rows(settings.min_adj_freq)
        model = inputs.class_model
        ranking = model.induce(settings, inputs.progress)
        senses = [sense for scored in ranking for sense in scored.senses]
        graph = near_synonym_graph(model.space, model.usable_rows(settings.min_adj_freq), senses)
        cliques = len({sense.members for sense in senses if sense.near_synonyms})
        return MethodResult(senses, graph, len(frequent), cliques, ranking)
