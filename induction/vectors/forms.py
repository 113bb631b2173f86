"""The forms that add and train vectors."""

from contextlib import AbstractContextManager

from django import forms
from django.utils.translation import gettext_lazy as _

from huwic_base.uploads import Files, received
from induction.core.vectors.settings import TrainingSettings
from induction.corpus.forms import import_folder_field, name_field
from induction.corpus.models import Corpus

DEFAULT = TrainingSettings()


class AddVectorsForm(forms.Form):
    name = name_field()
    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=_("word2vec text or binary, or fastText .vec. It may be compressed."),
    )
    path = import_folder_field()
    encoding = forms.CharField(
        label=_("Encoding"), required=False, widget=forms.TextInput({"placeholder": "utf-8"})
    )

    def received(self) -> AbstractContextManager[Files]:
        file = self.cleaned_data["file"]
        return received([file] if file else [], self.cleaned_data["path"])


class TrainVectorsForm(AddVectorsForm):
    corpus = forms.ModelChoiceField(
        Corpus.objects.all(),
        label=_("The word forms of a corpus"),
        to_field_name="name",
        empty_label="–",
        required=False,
    )
    file = forms.FileField(
        label=_("Or plain text"),
        required=False,
        help_text=_("A sentence or a paragraph to a line. Several files can go in one zip."),
    )
    window = forms.IntegerField(
        label=_("Window"), initial=DEFAULT.window, help_text=_("Words on either side.")
    )
    dimensions = forms.IntegerField(label=_("Dimensions"), initial=DEFAULT.dimensions)
    min_count = forms.IntegerField(
        label=_("Minimum count"),
        initial=DEFAULT.min_count,
        help_text=_("Rarer forms get no vector."),
    )
    epochs = forms.IntegerField(
        label=_("Epochs"), initial=DEFAULT.epochs, help_text=_("Passes over the text.")
    )
