"""The filter of a run's candidates, and the forms that launch a run or a sweep."""

from typing import Any, cast

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Q
from django.http import QueryDict
from django.utils.formats import localize
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from huwic_base.errors import BadInput
from huwic_base.options import option_name
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.corpus.wording import worded
from induction.core.runs.grids import parse_values
from induction.core.runs.methods.base import Parameter
from induction.core.runs.methods.registry import METHODS, default_method, methods_for
from induction.corpus.forms import name_field
from induction.corpus.models import Corpus
from induction.parts_of_speech import POS_LABELS
from induction.runs.models import Ambiguity
from induction.vectors.models import Vectors


class CandidateFilter(forms.Form):
    search = forms.CharField(required=False)
    at_least = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)

    def __init__(self, data: QueryDict, pos: str) -> None:
        super().__init__(data)
        cast("forms.ChoiceField", self.fields["at_least"]).choices = [
            (Ambiguity.SINGLE.value, worded("All adjectives", pos)),
            (Ambiguity.AMBIGUOUS.value, _("Ambiguous")),
            (Ambiguity.AFTER_RULES.value, _("Pass the rules")),
        ]


def _suggested_vectors() -> Vectors | None:
    """The newest, but none that were trained on too little text: those make a run worse."""
    sound = Vectors.objects.filter(Q(training__isnull=True) | Q(warnings=[]))
    return sound.order_by("id").last()


def _method_choices(pos: str) -> list[tuple[str, str]]:
    return [
        (each.name, f"{_(each.label)}: {worded(each.meaning, pos)}") for each in methods_for(pos)
    ]


def _help_for(parameter: Parameter, suggested: float, pos: str) -> str:
    """A field's help. It ends with the option's name, which the docs and error messages use."""
    paper = ""
    if suggested != parameter.default:
        paper = _("The paper: {value}.").format(value=localize(parameter.default))
    name = option_name(parameter.name)
    return format_html("{} {}<br><code>{}</code>", worded(parameter.meaning, pos), paper, name)


class RunForm(forms.Form):
    """Its parameters follow the part of speech, the method and the corpus, which must exist.

    Whatever `initial` leaves open is suggested.
    """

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
    pos = forms.TypedChoiceField(
        label=_("Part of speech"), choices=POS_LABELS, required=False, empty_value=ADJECTIVE
    )
    method = forms.ChoiceField(
        label=_("Method"),
        choices=lambda: [(name, name) for name in METHODS],
        widget=forms.RadioSelect,
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        chosen = self.data if self.is_bound else self.initial
        named = Corpus.objects.filter(name=chosen.get("corpus", "").replace("\0", "")).first()
        self.for_corpus = named or Corpus.objects.latest("id")
        vectors = _suggested_vectors()
        method = chosen.get("method", "")
        pos = chosen["pos"] if chosen.get("pos") in POS_LABELS else ADJECTIVE
        offered = _method_choices(pos)
        self.fields["method"].widget.choices = offered  # The service explains any other.
        if method not in dict(offered):
            method = default_method({}, with_vectors=vectors is not None)
        self.initial = {
            "vectors": vectors,
            **self.initial,
            "corpus": self.for_corpus,
            "method": method,
        }
        self._method = METHODS[method]
        for parameter in self._method.parameters:
            name, suggested = parameter.name, parameter.suggested(self.for_corpus.tokens)
            self.fields[name] = self.field_for(
                parameter,
                suggested,
                label=worded(parameter.label, pos),
                help_text=_help_for(parameter, suggested, pos),
                required=False,
            )
            self.fields[name].widget.attrs["placeholder"] = str(suggested)
            if self.initial.get(name) == self.initial.get(f"offered-{name}"):
                self.initial.pop(name, None)  # it was not typed, so it follows the corpus

    def advice(self) -> str:
        advice = self._method.form_advice
        return advice and _(advice).format(tokens=intcomma(self.for_corpus.tokens))

    def parameter_fields(self) -> list[forms.BoundField]:
        return [self[parameter.name] for parameter in self._method.parameters]

    def launch_arguments(self) -> dict[str, Any]:
        """An emptied parameter takes the suggested value, which its placeholder shows."""
        given = self.cleaned_data
        parameters = {
            name: self.fields[name].clean(str(suggested))
            if given[name] in (None, [])
            else given[name]
            for name, suggested in self._method.suggested(self.for_corpus.tokens).items()
        }
        return {**{name: given[name] for name in self.base_fields}, "parameters": parameters}

    def field_for(self, parameter: Parameter, suggested: float, **options: Any) -> forms.Field:
        kind = forms.IntegerField if parameter.range.kind is int else forms.FloatField
        return kind(initial=suggested, **options)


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
    def field_for(self, parameter: Parameter, suggested: float, **options: Any) -> forms.Field:
        values = parameter.sweep_values or [suggested * each for each in parameter.sweep_factors]
        return ValuesField(parameter.name, initial=", ".join(map(str, values)), **options)
