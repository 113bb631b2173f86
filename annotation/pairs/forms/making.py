"""The forms that make a campaign of pairs, or top one up."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.core.formats.labels import DIFFERENT, SAME
from annotation.core.pairs.criteria import DEFAULT_WEIGHTS, criteria
from annotation.core.pairs.from_samples import PairingOptions
from annotation.core.pairs.recipe import ANY, HARD, MAX_PER_ADJECTIVE, Recipe, TopUp, parse_quotas
from annotation.pairs.models import LABEL_NAMES
from huwic_base.options import given
from induction.corpus.models import Corpus
from induction.review.models import Inventory

_LABELS = [(label, LABEL_NAMES[label]) for label in (DIFFERENT, SAME)]
_RECIPE, _TOP_UP = Recipe(), TopUp()


class ListField(forms.CharField):
    """Values between commas or semicolons."""

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, re.split("[,;]", super().clean(value)))))


def _share_field(label: Any, initial: float | None, **options: Any) -> forms.FloatField:
    return forms.FloatField(
        label=label, initial=initial, min_value=0, max_value=1, required=False, **options
    )


def _reuse_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Reuse sentences of other campaigns"),
        required=False,
        help_text=_("Otherwise they are avoided, so that campaigns can be released together."),
    )


class InventoriesField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """Inventories by name, each with its part of speech."""

    def label_from_instance(self, obj: Inventory) -> str:
        return f"{obj.name} ({obj.get_pos_display().lower()})"


class GenerateForm(forms.Form):
    name = forms.CharField(label=_("Name of the campaign"))
    inventory = InventoriesField(
        Inventory.objects.all(),
        label=_("Inventories"),
        to_field_name="name",
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They may be of different parts of speech."),
    )
    corpora = forms.ModelMultipleChoiceField(
        Corpus.objects.all(),
        label=_("Take sentences from"),
        to_field_name="name",
        widget=forms.CheckboxSelectMultiple,
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        initial=_RECIPE.difficulty,
        required=False,
        choices=[
            (HARD, _("Hard: the collocates are equally unlike under both labels")),
            (ANY, _("Any: however alike the collocates are, as in the paper")),
        ],
    )
    per_adjective = forms.IntegerField(
        label=_("Items per adjective, noun or verb"),
        initial=_RECIPE.per_adjective,
        min_value=1,
        max_value=MAX_PER_ADJECTIVE,
        help_text=_("At most. A release takes five, so some are spare."),
    )
    different_percent = forms.IntegerField(
        label=_("Share of “different” (%)"),
        initial=_RECIPE.different_percent,
        min_value=0,
        max_value=100,
        help_text=_("Over half, as annotators overturn more of these."),
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        initial=0,
        min_value=0,
        help_text=_("The same seed gives the same pairs, if sentences may be reused."),
    )
    reuse_sentences = _reuse_field()
    only = ListField(label=_("Only these sources"), required=False)
    exclude = ListField(label=_("Not these sources"), required=False)
    quotas = ListField(
        label=_("Quotas"),
        required=False,
        help_text=_("“novels=40” takes at most 40% of the sentences from there."),
    )
    min_score = _share_field(
        _("Lowest score that will do"),
        None,
        help_text=_("Left empty, it is 0.4, or less for a corpus that has few good sentences."),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for name, (weight, title) in criteria().items():
            self.fields[f"weight_{name}"] = _share_field(title, weight)

    def weight_fields(self) -> list[forms.BoundField]:
        return [self[f"weight_{name}"] for name in DEFAULT_WEIGHTS]

    def clean_difficulty(self) -> str:
        return self.cleaned_data["difficulty"] or _RECIPE.difficulty

    def recipe(self) -> Recipe:
        data = given(**self.cleaned_data)
        weights = {
            name: data[f"weight_{name}"]
            for name, default in DEFAULT_WEIGHTS.items()
            if data.get(f"weight_{name}", default) != default
        }
        fields = {name: data[name] for name in Recipe.__struct_fields__ if name in data}
        fields.update(weights=weights, quotas=parse_quotas(data["quotas"]))
        return Recipe(**fields)


class PairImportForm(forms.Form):
    title = _("Import pairs")
    introduction = _("Make a campaign of sentence pairs that you already have.")

    name = forms.CharField(label=_("Name of the campaign"))
    file = forms.FileField(
        label=_("Pairs"),
        help_text=_(
            "WiC, SuperGLUE, MCL-WiC, XL-WiC, AM2iCo, TempoWiC, WiC-ITA, HuLU or DURel. Or a "
            "spreadsheet with the columns word, sentence1, sentence2 and perhaps label; where the "
            "target cannot be found from the word, mark it [[like this]]."
        ),
    )
    gold = forms.FileField(
        label=_("Labels, if they are in a file of their own"),
        required=False,
        help_text=_("Labels become presupposed labels, which annotators do not see."),
    )
    language = forms.CharField(label=_("Language code"), initial="hu")
    licence = forms.CharField(label=_("Licence"), required=False)
    citation = forms.CharField(
        label=_("Citation"), required=False, help_text=_("Both go into the datasheet.")
    )


class TopUpForm(forms.Form):
    label = forms.ChoiceField(
        label=_("Label to add"),
        required=False,
        choices=[("", _("Whichever the final labels leave short")), *_LABELS],
        help_text=_("Among hard pairs, each band of similarity gets what it is short of."),
    )
    per_adjective = forms.IntegerField(
        label=_("Items per adjective, noun or verb"), initial=_TOP_UP.per_adjective, min_value=1
    )
    decoys = forms.IntegerField(
        label=_("Decoys per word"),
        initial=_TOP_UP.decoys,
        min_value=0,
        help_text=_("Of the other label, so that annotators cannot guess what a new item is."),
    )
    reuse_sentences = _reuse_field()

    def __init__(self, *, is_draft: bool, **options: Any) -> None:
        super().__init__(**options)
        if is_draft:  # It has no final labels to go by.
            self.fields["label"] = forms.ChoiceField(label=_("Label to add"), choices=_LABELS)


class PairingForm(forms.Form):
    name = forms.CharField(label=_("Name of the new campaign"))
    per_word = forms.IntegerField(
        label=_("Pairs for each word"),
        initial=PairingOptions().per_word,
        help_text=_("Half of each label, where the word’s senses allow it."),
    )
    coarse = forms.BooleanField(
        label=_("Senses of one coarse group count as the same"), required=False
    )
    verify = forms.BooleanField(
        label=_("Have annotators judge the pairs"),
        required=False,
        help_text=_("Otherwise the labels that follow from the senses are final."),
    )
    seed = forms.IntegerField(label=_("Seed"), initial=PairingOptions().seed)
