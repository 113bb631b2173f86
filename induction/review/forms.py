"""The forms that make, set up and filter an inventory."""

from typing import Any, cast
from urllib.parse import urlencode

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from huwic_base.web.editing import EditForm
from induction.core.corpus.wording import worded
from induction.core.review.rules import rule_labels
from induction.core.review.word_classes import word_class_labels
from induction.corpus.forms import language_field, name_field
from induction.corpus.models import Corpus
from induction.review.models import STATES
from induction.review.selectors.queue import ANY, NONE, WAITING, QueueFilter
from induction.runs.models import Run
from induction.vectors.models import Vectors


class RunField(forms.ModelChoiceField):  # type: ignore[type-arg]  # Not generic at run time.
    def label_from_instance(self, run: Run) -> str:
        label = worded("{run} (ambiguous adjectives: {count})", run.pos)
        return label.format(run=run, count=intcomma(run.figures["ambiguous"]))


class RunChoiceForm(forms.Form):
    run = RunField(None, label=_("Run"), to_field_name="name", empty_label=None)

    def __init__(self, *arguments: Any, pos: str | None = None, **options: Any) -> None:
        """With `pos`, it offers only the runs of that part of speech."""
        super().__init__(*arguments, **options)
        field = cast("RunField", self.fields["run"])
        self._runs = Run.objects.filter(pos=pos) if pos else Run.objects.all()
        field.queryset = self._runs.order_by("-id")

    def has_runs(self) -> bool:
        return self._runs.exists()


class InventoryCreateForm(RunChoiceForm):
    name = name_field()
    top = forms.IntegerField(
        label=_("How many words"),
        min_value=1,
        max_value=10**6,
        required=False,
        help_text=_("The surest are taken first. Leave it empty to take them all."),
    )
    accept_passing = forms.BooleanField(
        label=_("Accept the senses that pass the rules, without review"), required=False
    )
    field_order = ["name"]


def _corpora_field(help_text: StrOrPromise) -> "forms.ModelMultipleChoiceField[Corpus]":
    return forms.ModelMultipleChoiceField(
        Corpus.objects.order_by("name"),
        label=_("Corpora"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=help_text,
    )


class InventoryImportForm(forms.Form):
    name = name_field()
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "Cliques in the paper's text format, an exported workbook or JSON file, or any "
            "table with the columns adjective, members and nouns."
        ),
    )
    language = language_field(_("Language, if the file does not state it"))
    corpora = _corpora_field(
        _("With none ticked, those that the file names are taken, or else the largest.")
    )
    accept = forms.BooleanField(label=_("Accept every sense that is not rejected"), required=False)


class EvidenceForm(EditForm):
    corpora = _corpora_field(
        _("Their counts are added up. Counter-examples are sought in all corpora.")
    )
    vectors = forms.ModelChoiceField(
        Vectors.objects.order_by("name"),
        label=_("Vectors"),
        empty_label=_("None"),
        required=False,
    )
    vague_nouns = forms.CharField(
        required=False,
        max_length=10_000,
        help_text=_("Separated by commas. They do not count towards a sense (rule 3.b)."),
    )

    def __init__(self, *, pos: str, **options: Any) -> None:
        super().__init__(**options)
        self.fields["vague_nouns"].label = worded("Vague nouns", pos)
        self.fields["vectors"].help_text = worded(
            "They show how far a sense's nouns form a class (rule 3.d).", pos
        )

    def clean_vague_nouns(self) -> list[str]:
        return list(self.cleaned_data["vague_nouns"].split(","))


def _rules(pos: str) -> dict[str, StrOrPromise]:
    return {"": _("Any findings"), NONE: _("No finding"), **rule_labels(pos)}


def _classes(pos: str) -> dict[str, StrOrPromise]:
    general = {"": _("Any word class"), NONE: _("In no word class"), ANY: _("In some word class")}
    return {**general, **word_class_labels(pos)}


class QueueForm(forms.Form):
    search = forms.CharField(required=False)
    state = forms.ChoiceField(
        label=_("State"),
        required=False,
        choices=[("", _("Any state")), (WAITING, _("Waiting")), *STATES.items()],
    )
    finding = forms.ChoiceField(label=_("Rule"), required=False)
    word_class = forms.ChoiceField(label=_("Class"), required=False)
    reviewer = forms.CharField(required=False)
    min_frequency = forms.IntegerField(required=False, min_value=0)
    max_frequency = forms.IntegerField(required=False, min_value=0)
    has_suggestion = forms.NullBooleanField()
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[
            ("", _("Surest first")),
            ("alphabet", _("A to Z")),
            ("frequency", _("By frequency")),
        ],
    )

    def __init__(self, data: QueryDict, pos: str) -> None:
        super().__init__(data)
        for name, choices in {"finding": _rules(pos), "word_class": _classes(pos)}.items():
            cast("forms.ChoiceField", self.fields[name]).choices = list(choices.items())
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label
        self.full_clean()

    @property
    def given(self) -> dict[str, Any]:
        """The filters that are valid and filled in. Invalid ones in the address are ignored."""
        return {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}

    @property
    def query(self) -> str:
        """The query string that keeps these filters in a link."""
        return f"?{urlencode(self.given)}" if self.given else ""

    @property
    def wanted(self) -> QueueFilter:
        return QueueFilter(**self.given)
