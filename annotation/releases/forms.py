from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from annotation.campaigns.models import Campaign
from annotation.core.releases.description import Description
from annotation.core.releases.options import parse_split
from annotation.releases.models import DatasetDescription
from annotation.releases.selectors.joining import joinable_with
from huwic_base.errors import BadInput
from huwic_base.web.editing import EditForm


class SplitField(forms.CharField):
    """Percentages of train, dev and test, or None if it is left empty."""

    def clean(self, value: Any) -> tuple[int, int, int] | None:
        text = super().clean(value)
        try:
            return parse_split(text) if text else None
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None


class DescriptionForm(EditForm, forms.ModelForm[DatasetDescription]):
    authors = forms.CharField(
        label=_("Authors"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_(
            "One on each line: a person as “Family name, Given name”, a group without a comma. "
            "Without authors, a release has no CITATION.cff."
        ),
    )

    class Meta:
        model = DatasetDescription
        fields = Description.__struct_fields__
        widgets = dict.fromkeys(
            ("citation", "intended_use", "period", "annotators"), forms.Textarea({"rows": 3})
        )
        help_texts = {
            "licence": _("Such as CC BY-SA 4.0. The sentences keep their corpora’s licences."),
            "citation": _("The paper to cite, as text or BibTeX."),
            "intended_use": _("What the dataset was made for, and what it should not be used for."),
            "period": _("When the texts were written, and in which varieties of the language."),
            "annotators": _("Their native language, training, age and pay, but not their names."),
            "year": _("Optional."),
            "url": _("Optional."),
            "contact": _("Optional. Who maintains the dataset, and where to report errors."),
        }

    def __init__(self, *, description: Description, **options: Any) -> None:
        stored = asdict(description) | {"authors": "\n".join(description.authors)}
        super().__init__(stored=stored, **options)

    def clean_authors(self) -> list[str]:
        return list(filter(None, self.cleaned_data["authors"].splitlines()))


def offer_joining(form: forms.Form, campaign: Campaign) -> None:
    """Add the field `with_campaigns`, with those of the latest release chosen."""
    others = [other.pk for other in joinable_with(campaign)]
    if others or "with_campaigns" in form.data:
        latest = campaign.releases.first()
        form.fields["with_campaigns"] = forms.ModelMultipleChoiceField(
            Campaign.objects.filter(pk__in=others),
            label=_("Together with"),
            to_field_name="name",
            required=False,
            initial=latest.campaign_names[1:] if latest else [],
            widget=forms.CheckboxSelectMultiple,
            help_text=_("Their items join these, in one set of splits and with no sentence twice."),
        )
