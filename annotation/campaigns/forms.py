from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models import (
    Campaign,
    CampaignState,
    Criterion,
    Item,
    Purpose,
    Scale,
    TieBreak,
)
from annotation.campaigns.models.campaigns import MAX_GUIDELINES_LENGTH
from annotation.campaigns.services.campaigns import RANGES, SETTINGS
from huwic_base.accounts.models import User
from huwic_base.web.editing import EditForm

_LABEL_SETTINGS = ("scale", "criterion", "tie_break")


class PeopleField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def __init__(self, label: Any, help_text: Any) -> None:
        active = User.objects.filter(is_active=True)
        super().__init__(active, label=label, help_text=help_text, required=False)

    def label_from_instance(self, obj: User) -> str:
        """Admins and linguists can look senses up, which matters in choosing annotators."""
        if not obj.is_linguist:
            return str(obj)
        return format_html('{} <span class="badge">{}</span>', obj, obj.get_role_display())


def _number(name: str, label: Any, help_text: Any) -> forms.IntegerField:
    low, high = RANGES[name].low, RANGES[name].high
    return forms.IntegerField(label=label, help_text=help_text, min_value=low, max_value=high)


class SettingsForm(EditForm):
    annotators = PeopleField(
        _("Annotators"), _("They label the items. If someone leaves, their answers stay.")
    )
    adjudicators = PeopleField(
        _("Adjudicators"), _("They settle disagreements, but never on an item that they answered.")
    )
    overlap = _number("overlap", _("Answers for each item"), _("Each from a different person."))
    overlap_percent = _number(
        "overlap_percent", _("For this share of the items (%)"), _("The others get one answer.")
    )
    scale = forms.ChoiceField(
        label=_("Answers"),
        choices=Scale.choices,
        widget=forms.RadioSelect,
        help_text=_("The first answer fixes this."),
    )
    criterion = forms.ChoiceField(
        label=_("Two uses have the same sense if"),
        choices=Criterion.choices,
        widget=forms.RadioSelect,
        help_text=_("This chooses the suggested guidelines."),
    )
    tie_break = forms.ChoiceField(
        label=_("When annotators disagree"), choices=TieBreak.choices, widget=forms.RadioSelect
    )
    hide_names = forms.BooleanField(
        label=_("Hide annotators’ names in adjudication and reports"), required=False
    )
    gold_percent = _number(
        "gold_percent",
        _("Hidden gold (% of turns)"),
        _("Items whose answer is known, until a person has seen them all."),
    )
    repeat_percent = _number(
        "repeat_percent",
        _("Hidden repeats (% of turns)"),
        _("Items shown again, to see if a person answers alike."),
    )

    def __init__(self, *, campaign: Campaign, **options: Any) -> None:
        users = campaign.members.filter(user__is_active=True).values_list("user", flat=True)
        stored = {
            "annotators": list(users.filter(annotates=True)),
            "adjudicators": list(users.filter(adjudicates=True)),
            **{name: getattr(campaign, name) for name in SETTINGS},
        }
        super().__init__(stored=stored, **options)
        for name in set(_LABEL_SETTINGS) - set(campaign.task.pages.settings):
            self.fields[name].widget = forms.HiddenInput()
        if campaign.state == CampaignState.CLOSED:
            for name in set(SETTINGS) - {"hide_names"}:
                self.fields[name].disabled = True

    def label_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _LABEL_SETTINGS]


class GuidelinesForm(EditForm):
    text = forms.CharField(
        label=_("Guidelines"),
        max_length=MAX_GUIDELINES_LENGTH,
        widget=forms.Textarea({"rows": 22}),
        help_text=_("Plain text. An empty line begins a new paragraph."),
    )


class PurposeForm(EditForm):
    purpose = forms.ChoiceField(
        label=_("Use this item as"),
        choices=Purpose.choices,
        widget=forms.RadioSelect,
        help_text=_(
            "Everyone begins with the training items, and is told the right answer after each. "
            "Gold is mixed in unannounced. Neither enters agreement or a release."
        ),
    )
    expected = forms.ChoiceField(label=_("The right answer"), required=False)
    explanation = forms.CharField(
        label=_("Explanation, for training"), required=False, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, *, item: Item, **options: Any) -> None:
        stored = {name: getattr(item, name) for name in self.base_fields}
        stored["expected"] = item.expected or item.presupposed
        super().__init__(stored=stored, **options)
        finals = item.campaign.task.final_choices(item.campaign, item)
        choices = [(choice.label, choice.text) for choice in finals]
        self.fields["expected"].choices = [("", "–"), *choices]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.cleaned_data.get("purpose") == Purpose.DATA and self.changes.get("explanation"):
            self.add_error("explanation", _("Only training and gold items keep an explanation."))
