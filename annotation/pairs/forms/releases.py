"""The forms that make a release, and use one."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.core.formats.records import SPLITS, TEST
from annotation.core.formats.registry import FORMATS
from annotation.core.releases.options import SHORTCUT_LIMITS
from annotation.pairs.services.ceilings import DEFAULT_SIZE, MAX_SIZE
from annotation.releases.forms import SplitField
from annotation.releases.tags import split_title
from induction.vectors.models import Vectors


def _switch(label: Any, help_text: Any = "", *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)


class PairReleaseForm(forms.Form):
    formats = forms.MultipleChoiceField(
        label=_("Formats"),
        widget=forms.CheckboxSelectMultiple,
        choices=[(name, each.title) for name, each in FORMATS.items()],
        initial=list(FORMATS)[:2],
        help_text=_("Others can be added later."),
    )
    split = SplitField(
        label=_("Train / dev / test, in %"),
        initial="70/15/15",
        help_text=_("0/0/100 for a test set alone."),
    )
    withhold_test = _switch(_("Withhold the test labels"))
    balance = _switch(_("Balance the two labels"), initial=True)
    presupposed = _switch(
        _("Let presupposed labels stand in"),
        _("For items without a final label. The release is marked as unverified."),
    )
    per_adjective = forms.IntegerField(
        label=_("Most items per adjective, noun or verb"),
        required=False,
        min_value=0,
        widget=forms.NumberInput({"placeholder": "5"}),
        help_text=_("0 for no limit."),
    )
    max_shortcut = forms.FloatField(
        label=_("Limit on shortcuts, in %"),
        required=False,
        min_value=SHORTCUT_LIMITS.low,
        max_value=SHORTCUT_LIMITS.high,
        help_text=_(
            "Items are left out until no shortcut does better. If empty, 58, but imported or "
            "unbalanced pairs are not thinned. 100 for no limit."
        ),
    )
    vectors = forms.ModelChoiceField(
        Vectors.objects.all(),
        label=_("Vectors for the collocates’ similarity"),
        to_field_name="name",
        required=False,
        empty_label=_("Those of the inventory, if any"),
    )
    hard_only = _switch(
        _("The hard subset alone"),
        _("In it, the collocates’ similarity says nothing of the label."),
    )
    resplit = _switch(_("Split afresh"), _("Otherwise earlier items stay, each in its split."))
    with_notes = _switch(_("Include the annotators’ notes"), _("Read them before you publish."))
    seed = forms.IntegerField(label=_("Seed"), initial=0, min_value=0, required=False)


class CeilingForm(forms.Form):
    name = forms.CharField(label=_("Name of the new campaign"))
    size = forms.IntegerField(
        label=_("Items"), initial=DEFAULT_SIZE, min_value=1, max_value=MAX_SIZE
    )
    split = forms.ChoiceField(
        label=_("Split"),
        choices=lambda: [(split, split_title(split)) for split in SPLITS],
        initial=TEST,
    )
