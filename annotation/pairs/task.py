"""Does a word have the same sense in two sentences?"""

from collections.abc import Mapping

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.campaigns import tabs
from annotation.campaigns.models import Campaign, Item, Scale
from annotation.campaigns.tabs import Tab
from annotation.campaigns.task import Choice, LabelScale, Task, TaskPages
from annotation.core.campaigns.rights import Right
from annotation.core.formats.labels import DIFFERENT, DUREL_LABELS, DUREL_VOTES, PAIR_LABELS, SAME
from annotation.core.pairs.guidelines import pair_guidelines
from annotation.core.pairs.origins import PAIR_ORIGINS
from annotation.pairs.forms.releases import PairReleaseForm
from annotation.pairs.releaser import PairReleaser
from annotation.pairs.selectors.items import parts_of_speech_in
from annotation.pairs.selectors.warnings import warnings_about_pairs
from huwic_base.web.steps import NextStep

_ITEMS = Tab(
    gettext_lazy("Items"),
    "campaign-items",
    Right.PREPARE,
    below=("item-detail", "item-swap", "campaign-yields", "campaign-top-up"),
)


class PairTask(Task):
    title = gettext_lazy("Sentence pairs")
    releaser = PairReleaser()
    origins = PAIR_ORIGINS
    has_presupposed_labels = True
    pages = TaskPages(
        tabs=(
            tabs.OVERVIEW,
            _ITEMS,
            tabs.AGREEMENT,
            tabs.ADJUDICATION,
            tabs.RELEASES,
            tabs.GUIDELINES,
            tabs.SETTINGS,
        ),
        stylesheet="pairs/pairs.css",
        settings=("scale", "criterion", "tie_break"),
        items_route=_ITEMS.route,
        filters_by_resolution=True,
        checks_help=gettext_lazy("To make an item a training or gold item, open it under Items."),
        item_actions_template="pairs/_item_actions.html",
        start_template="pairs/_start.html",
        starting_jobs=("generate_pairs", "import_pairs", "top_up_pairs"),
        overview_template="pairs/_overturned.html",
        results_template="pairs/releases/_outlook.html",
        release_form=PairReleaseForm,
        releases_template="pairs/releases/list.html",
        release_template="pairs/releases/detail.html",
    )

    def final_choices(self, campaign: Campaign, item: Item) -> list[Choice]:
        return _same_or_different()

    def answer_choices(self, campaign: Campaign, item: Item, *, withdrawn: bool) -> list[Choice]:
        return _degrees() if _is_graded(campaign) else _same_or_different()

    def label_names(self, campaign: Campaign) -> dict[str, str]:
        return {choice.label: choice.text for choice in (*_same_or_different(), *_degrees())}

    def votes(self, campaign: Campaign, item: Item | None = None) -> Mapping[str, str]:
        return DUREL_VOTES

    def scale(self, campaign: Campaign) -> LabelScale:
        if _is_graded(campaign):
            return LabelScale(DUREL_LABELS, is_ordered=True)
        return LabelScale(PAIR_LABELS)

    def suggested_guidelines(self, campaign: Campaign, language: str) -> str:
        parts = parts_of_speech_in(campaign)
        return pair_guidelines(
            language, parts, criterion=campaign.criterion, durel=_is_graded(campaign)
        )

    def first_step(self, campaign: Campaign, *, may_prepare: bool) -> NextStep | None:
        if not may_prepare:
            return None
        return NextStep(
            _("Look through the items"),
            _("Poor ones can be changed or dropped until the campaign opens."),
            _("Items"),
            reverse(_ITEMS.route, args=[campaign.name]),
        )

    def warnings(self, campaign: Campaign, *, sees_presupposed: bool) -> list[str]:
        return warnings_about_pairs(campaign, sees_presupposed=sees_presupposed)


def _is_graded(campaign: Campaign) -> bool:
    return campaign.scale == Scale.DUREL


def _same_or_different() -> list[Choice]:
    return [Choice(SAME, _("Same sense"), "1"), Choice(DIFFERENT, _("Different senses"), "2")]


def _degrees() -> list[Choice]:
    texts = [_("Unrelated"), _("Distantly related"), _("Closely related"), _("Identical")]
    return [Choice(str(degree), text, str(degree)) for degree, text in enumerate(texts, 1)]


task = PairTask()
