from django import forms
from django.utils.translation import gettext_lazy as _

from induction.suggestions.models import MAX_MODEL_LENGTH

MAX_TOP = 1_000_000


class RoundForm(forms.Form):
    model = forms.CharField(
        label=_("Model"), max_length=MAX_MODEL_LENGTH, help_text=_("Its name on its server.")
    )
    top = forms.IntegerField(
        label=_("Only the first words"),
        min_value=1,
        max_value=MAX_TOP,
        required=False,
        help_text=_("Leave it empty for all."),
    )
    word = forms.CharField(required=False, widget=forms.HiddenInput)


class RepliesForm(forms.Form):
    file = forms.FileField(label=_("The batch's output"))
