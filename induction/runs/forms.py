"""The forms that launch a run or a sweep. Their parameters follow the method and the corpus."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.formats import localize
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from huwic_base.errors import BadInput
from huwic_base.options import option_name
from induction.core.runs.grids import parse_values
from induction.core.runs.parameters import METHODS, RANGES, Parameters, default_method
from induction.corpus.forms import name_field
from induction.corpus.models import Corpus
from induction.runs.terms import METHOD_TERMS, PARAMETER_TERMS
from induction.vectors.models import Vectors

SWEPT_BY_DEFAULT: dict[str, list[float]] = {
    "min_likeness": [0.25, 0.35, 0.45],
    "min_confidence": [0.4, 0.6, 0.8],
    "cutoff": [0.6, 0.65, 0.7, 0.75, 0.8],
    "neighbours": [2, 3, 5, 10, 20],
}


def _suggested_vectors() -> Vectors | None:
    """The newest, but none that were trained on too little text: those make a run worse."""
    sound = Vectors.objects.filter(Q(training__isnull=True) | Q(warnings=[]))
    return sound.order_by("id").last()


def _help_for(parameter: str, in_paper: float | None) -> str:
    """It ends with the name by which the docs and a failed run's message know the parameter."""
    paper = _("The paper: {value}.").format(value=localize(in_paper)) if in_paper else ""
    meaning = PARAMETER_TERMS[parameter].meaning
    return format_html("{} {}<br><code>{}</code>", meaning, paper, option_name(parameter))


class RunForm(forms.Form):
    """Needs a corpus to exist. Whatever `initial` leaves open is suggested."""

    name = name_field()
    corpus = forms.ModelChoiceField(
        Corpus.objects.all(),
        label=_("Corpus"),
        to_field_name="name",
        empty_label=None,
    )
    vectors = forms.ModelChoiceField(
        Vectors.objects.all(),
        label=_("Vectors"),
        to_field_name="name",
        empty_label=_("None"),
        required=False,
    )
    method = forms.ChoiceField(
        label=_("Method"),
        choices=[(name, format_lazy("{}: {}", *term)) for name, term in METHOD_TERMS.items()],
        widget=forms.RadioSelect,
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        chosen = self.data if self.is_bound else self.initial
        named = Corpus.objects.filter(name=chosen.get("corpus", "").replace("\0", "")).first()
        self.for_corpus = named or Corpus.objects.latest("id")
        vectors = _suggested_vectors()
        method = chosen.get("method", "")
        if method not in METHODS:
            method = default_method({}, with_vectors=vectors is not None)
        self.initial = {
            "vectors": vectors,
            **self.initial,
            "corpus": self.for_corpus,
            "method": method,
        }
        self.of_paper = METHODS[method].of_paper
        self._add_parameters(method)

    def parameter_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in RANGES]

    def launch_arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        parameters = {name: given[name] for name in given if name in RANGES}
        return {**{name: given[name] for name in self.base_fields}, "parameters": parameters}

    def field_for(self, name: str, suggested: float, **options: Any) -> forms.Field:
        kind = forms.IntegerField if RANGES[name].kind is int else forms.FloatField
        return kind(initial=suggested, **options)

    def _add_parameters(self, method: str) -> None:
        paper = Parameters.reference(method).values()
        suggested = Parameters.suggested(method, self.for_corpus.tokens).values()
        for name, value in suggested.items():
            self.fields[name] = self.field_for(
                name,
                value,
                label=PARAMETER_TERMS[name].label,
                help_text=_help_for(name, None if value == paper[name] else paper[name]),
                required=False,
            )


class ValuesField(forms.CharField):
    def __init__(self, parameter: str, **options: Any) -> None:
        super().__init__(max_length=1000, **options)
        self.parameter = parameter

    def clean(self, value: Any) -> list[float]:
        try:
            return parse_values(self.parameter, super().clean(value))
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None


class SweepForm(RunForm):
    def field_for(self, name: str, suggested: float, **options: Any) -> forms.Field:
        values = SWEPT_BY_DEFAULT.get(name, [suggested])
        if name == "min_adj_freq" and self.of_paper:
            values = [suggested, 2 * suggested, 4 * suggested]
        return ValuesField(name, initial=", ".join(map(str, values)), **options)
