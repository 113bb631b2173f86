from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language_info, gettext
from django.utils.translation import gettext_lazy as _

from induction.core.languages import LANGUAGES
from induction.core.review.entries import WordClass
from induction.core.review.rules import Rule, rule_label
from induction.core.review.word_classes import class_label
from induction.models import Corpus, Run, Vectors
from induction.models.inventories import STATES
from induction.selectors.queue import ANY, NONE, WAITING, QueueFilter


class RunForm(forms.Form):
    run = forms.ModelChoiceField(
        Run.objects.order_by("-id"), label=_("Run"), to_field_name="name", empty_label=None
    )


class CreateForm(RunForm):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))
    top = forms.IntegerField(
        label=_("Only the most promising"),
        min_value=1,
        max_value=10**6,
        required=False,
        help_text=_("A number of adjectives. Leave it empty to take all that are ambiguous."),
    )
    accept_passing = forms.BooleanField(
        label=_("Accept the senses that pass the rules, without review"), required=False
    )
    field_order = ["name"]


class ImportForm(forms.Form):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"autofocus": True}))
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "Cliques in the paper's text format, an exported workbook or JSON file, or any "
            "table with the columns adjective, members and nouns."
        ),
    )
    language = forms.ChoiceField(
        label=_("Language, if the file does not state it"),
        choices=lambda: [(code, get_language_info(code)["name_translated"]) for code in LANGUAGES],
    )
    accept = forms.BooleanField(label=_("Accept every sense that is not rejected"), required=False)


class EvidenceForm(forms.Form):
    corpora = forms.ModelMultipleChoiceField(
        Corpus.objects.order_by("name"),
        label=_("Corpora"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Their counts are added up. Counter-examples are sought in all corpora."),
    )
    vectors = forms.ModelChoiceField(
        Vectors.objects.order_by("name"),
        label=_("Vectors"),
        required=False,
        help_text=_("They show how far a sense's nouns form a class (rule 3.d)."),
    )
    vague_nouns = forms.CharField(
        label=_("Vague nouns"),
        required=False,
        max_length=10_000,
        help_text=_("Separated by commas. They do not count towards a sense (rule 3.b)."),
    )

    def clean_vague_nouns(self) -> list[str]:
        return list(self.cleaned_data["vague_nouns"].split(","))


def _rules() -> list[tuple[str, str]]:
    rules = [(rule.value, f"{rule} {rule_label(rule)}") for rule in Rule]
    return [("", gettext("Any findings")), (NONE, gettext("No finding")), *rules]


def _classes() -> list[tuple[str, str]]:
    general = [("", gettext("Any class")), (NONE, gettext("In no class"))]
    return [
        *general,
        (ANY, gettext("In some class")),
        *((c.value, class_label(c)) for c in WordClass),
    ]


class QueueForm(forms.Form):
    search = forms.CharField(required=False)
    state = forms.ChoiceField(
        label=_("State"),
        required=False,
        choices=[("", _("Any state")), (WAITING, _("Waiting")), *STATES.items()],
    )
    finding = forms.ChoiceField(label=_("Rule"), required=False, choices=_rules)
    word_class = forms.ChoiceField(label=_("Class"), required=False, choices=_classes)
    reviewer = forms.CharField(required=False)
    min_frequency = forms.IntegerField(required=False, min_value=0)
    max_frequency = forms.IntegerField(required=False, min_value=0)
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices=[
            ("", _("By promise")),
            ("alphabet", _("A to Z")),
            ("frequency", _("By frequency")),
        ],
    )

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label
        self.full_clean()

    @property
    def given(self) -> dict[str, Any]:
        """What is valid and filled in. The rest of an edited address is ignored."""
        return {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}

    @property
    def wanted(self) -> QueueFilter:
        return QueueFilter(**self.given)
