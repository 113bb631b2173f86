"""The filters of the page on which a campaign's pairs are looked through."""

from collections.abc import Collection

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models import Campaign, CampaignState, Item, Purpose
from annotation.campaigns.models.items import RESOLUTION_NAMES
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns.parts_of_speech import pos_title
from annotation.core.campaigns.resolution import AWAITING_RETAGGING
from annotation.core.campaigns.rights import Right
from annotation.pairs.models import LABEL_NAMES
from annotation.pairs.selectors.items import preview

_SUSPENDED, _RULED_OUT = "suspended", "ruled_out"
_CHECKS = (Purpose.TRAINING, Purpose.GOLD)


class PreviewForm(forms.Form):
    """Which items the preview shows. What is not on offer to this person is ignored."""

    word = forms.CharField(label=_("Word"), required=False, widget=forms.SearchInput)
    label = forms.ChoiceField(
        label=_("Presupposed label"),
        required=False,
        choices={"": _("Both labels"), **LABEL_NAMES},
    )

    def __init__(
        self, query: QueryDict, *, access: CampaignAccess, is_drawn: bool, parts: Collection[str]
    ) -> None:
        super().__init__(query)
        if len(parts) > 1:
            choices = {"": _("All words"), **{pos: pos_title(pos, gettext) for pos in parts if pos}}
            self.fields["pos"] = forms.ChoiceField(
                label=_("Part of speech"), choices=choices, required=False
            )
        subsets = {"": _("All items"), **{each.value: each.label for each in _CHECKS}}
        if access.has(Right.SEE_RESULTS):
            subsets |= {
                code: name
                for code, name in RESOLUTION_NAMES.items()
                if code not in AWAITING_RETAGGING
            }
        orders = {"": _("Shuffled"), "word": _("By word")}
        if is_drawn:
            subsets[_SUSPENDED] = _("On a suspended distinction")
            if access.campaign.state == CampaignState.DRAFT:
                subsets[_RULED_OUT] = _("Ruled out by the review")
            orders["score"] = _("Poorest examples first")
        self.fields["only"] = forms.ChoiceField(label=_("State"), choices=subsets, required=False)
        self.fields["order"] = forms.ChoiceField(label=_("Order"), choices=orders, required=False)

    def items_of(self, campaign: Campaign) -> QuerySet[Item]:
        self.full_clean()
        only = self.cleaned_data.pop("only", "")
        items = preview(
            campaign,
            suspended=only == _SUSPENDED,
            ruled_out=only == _RULED_OUT,
            **self.cleaned_data,
        )
        if only in _CHECKS:
            return items.filter(purpose=only)
        if only in RESOLUTION_NAMES:
            return items.filter(purpose=Purpose.DATA, resolution=only)
        return items
