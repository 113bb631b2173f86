from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.core.senses.plan import SamplePlan
from annotation.core.senses.sense_table import DESCRIPTIONS
from annotation.releases.forms import SplitField
from annotation.senses.models import SampleSense
from annotation.senses.services.imports import senses_in_file
from huwic_base.web.editing import EditForm
from induction.review.models import Inventory
from induction.vectors.models import Vectors

_SENSE_TABLE = _(
    "XLSX or CSV with the columns word, pos and sense, and any of definition, examples, "
    "translation, wordnet and coarse."
)


class WordsForm(forms.Form):
    words = forms.CharField(
        label=_("Further words"),
        required=False,
        help_text=_("With spaces between them, as in: erős.a ház.n jár.v"),
    )
    senses = forms.FileField(label=_("From a spreadsheet"), required=False, help_text=_SENSE_TABLE)
    inventory = forms.ModelChoiceField(
        Inventory.objects.all(),
        label=_("From an inventory"),
        required=False,
        empty_label="–",
        help_text=_("Its accepted senses. For a word that has none, its open ones are proposed."),
    )
    vectors = forms.ModelChoiceField(
        Vectors.objects.all(),
        label=_("Vectors"),
        required=False,
        empty_label="–",
        help_text=_("They improve the classes. By default, the inventory’s."),
    )
    double = forms.IntegerField(label=_("For two annotators"), initial=SamplePlan().double)
    single = forms.IntegerField(label=_("For one annotator"), initial=SamplePlan().single)
    unannotated = forms.IntegerField(label=_("Kept unannotated"), initial=SamplePlan().unannotated)
    spread = forms.IntegerField(
        label=_("Spread over classes"),
        initial=SamplePlan().spread,
        required=False,
        help_text=_(
            "Further usages for two annotators, taken from each class of collocates in turn to "
            "reach the rarer senses. They are marked, and do not count in the senses’ shares."
        ),
    )
    seed = forms.IntegerField(label=_("Seed"), initial=SamplePlan().seed)

    def ticked(self) -> list[str]:
        return self.data.getlist("ticked")  # type: ignore[attr-defined, no-any-return]

    def clean_words(self) -> list[str]:
        """Those ticked in the frequency lists, and those typed."""
        return [*self.ticked(), *self.cleaned_data["words"].replace(",", " ").split()]

    def clean_spread(self) -> int:
        return self.cleaned_data["spread"] or 0

    def choices(self, language: str) -> dict[str, Any]:
        table = self.cleaned_data["senses"]
        return {**self.cleaned_data, "senses": table and senses_in_file(table, language)}


class DrawForm(WordsForm):
    name = forms.CharField(label=_("Name of the campaign"))


class SensevalForm(forms.Form):
    title = _("Import Senseval files")
    introduction = _("Answers in the files become final. Instances without one can be tagged here.")

    name = forms.CharField(label=_("Name of the campaign"))
    file = forms.FileField(label=_("Senseval XML"))
    key = forms.FileField(
        label=_("Key"), required=False, help_text=_("The answers, if the XML has none.")
    )
    dtd = forms.FileField(
        label=_("DTD"), required=False, help_text=_("If the XML uses entities that it defines.")
    )
    sense_map = forms.FileField(
        label=_("Sense map"), required=False, help_text=_("It groups senses into coarse ones.")
    )
    senses = forms.FileField(label=_("Definitions"), required=False, help_text=_SENSE_TABLE)
    licence = forms.CharField(label=_("Licence"), required=False)
    citation = forms.CharField(
        label=_("Citation"), required=False, help_text=_("Both go into the datasheet.")
    )


class SenseTableForm(forms.Form):
    file = forms.FileField(label=_("Spreadsheet"), help_text=_SENSE_TABLE)


class SenseForm(forms.ModelForm[SampleSense]):
    class Meta:
        model = SampleSense
        fields = ["name", *DESCRIPTIONS]
        widgets = {
            **dict.fromkeys(["definition", "examples"], forms.Textarea({"rows": 2})),
            **dict.fromkeys(["translation", "wordnet", "coarse"], forms.TextInput()),
        }
        help_texts = {"coarse": _("Senses with the same name here form one group.")}


class SenseEditForm(EditForm, SenseForm):
    pass


class SplitForm(forms.Form):
    names = forms.CharField(
        label=_("The new senses, one on each line"), widget=forms.Textarea({"rows": 3})
    )

    def clean_names(self) -> list[str]:
        return [line for line in self.cleaned_data["names"].splitlines() if line.strip()]


class SampleReleaseForm(forms.Form):
    split = SplitField(
        label=_("Split within each word"),
        required=False,
        help_text=_(
            "Percentages of train, dev and test, as in 80/0/20. "
            "If it is empty, only usages that have a split already are put in one."
        ),
    )
    seed = forms.IntegerField(label=_("Seed"), initial=0)
    resplit = forms.BooleanField(
        label=_("Split afresh"),
        required=False,
        help_text=_("Otherwise a usage stays in the split that it was released or imported in."),
    )


class RetagForm(forms.Form):
    label = forms.CharField()
    decisions_seen = forms.IntegerField(required=False)
