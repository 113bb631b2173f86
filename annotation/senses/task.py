"""Which of its senses does a word have here? After Vincze et al. (2008)."""

from collections import defaultdict
from collections.abc import Mapping

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.campaigns import tabs
from annotation.campaigns.models import Campaign, Item
from annotation.campaigns.tabs import Tab
from annotation.campaigns.task import Choice, LabelScale, Task, TaskPages
from annotation.core.campaigns.label_changes import LabelChanges
from annotation.core.campaigns.rights import Right
from annotation.core.senses.guidelines import sample_guidelines
from annotation.core.senses.origins import SAMPLE_ORIGINS, DrawnSample
from annotation.senses.forms import SampleReleaseForm
from annotation.senses.releaser import SampleReleaser
from annotation.senses.selectors.sense_lists import (
    changes_in,
    sense_choices,
    senses_after_merges,
    senses_in,
    senses_of,
    words_without_senses,
)
from huwic_base.web.steps import NextStep

_WORDS = Tab(gettext_lazy("Words"), "sample-words", below=("word-", "item-detail"))
_RELEASES = Tab(
    gettext_lazy("Releases"), "sample-releases", Right.RELEASE, below=("sample-pairs", "release-")
)


class SenseTask(Task):
    title = gettext_lazy("Sense tagging")
    releaser = SampleReleaser()
    origins = SAMPLE_ORIGINS
    has_revisable_labels = True  # section 4 of the paper
    has_changing_choices = True
    goes_word_by_word = True  # so that the senses and their keys stay in mind
    word_field = "sample_item__word__name"  # one lemma may be in a sample as two parts of speech
    bad_example_text = gettext_lazy("Wrongly analysed")
    jobs_without_results = ("add_words",)
    pages = TaskPages(
        tabs=(
            tabs.OVERVIEW,
            _WORDS,
            Tab(gettext_lazy("Report"), "sample-report", Right.SEE_RESULTS),
            tabs.AGREEMENT,
            tabs.ADJUDICATION,
            Tab(gettext_lazy("Baselines"), "sample-baselines", Right.SEE_RESULTS),
            _RELEASES,
            tabs.GUIDELINES,
            tabs.SETTINGS,
        ),
        stylesheet="senses/senses.css",
        shows_context=True,
        has_long_choices=True,
        items_route=_WORDS.route,
        checks_help=gettext_lazy(
            "To make a usage a training or gold item, open it on its word’s page."
        ),
        item_actions_template="senses/_item_actions.html",
        start_template="senses/_start.html",
        starting_jobs=("draw_sample", "import_sample"),
        release_form=SampleReleaseForm,
        releases_route=_RELEASES.route,
        releases_template="senses/releases.html",
        release_jobs=("release", "sample_pairs"),
    )

    def final_choices(self, campaign: Campaign, item: Item) -> list[Choice]:
        return self.answer_choices(campaign, item, withdrawn=False)

    def answer_choices(self, campaign: Campaign, item: Item, *, withdrawn: bool) -> list[Choice]:
        return sense_choices(sense for sense in senses_of(item) if withdrawn or sense.is_offered)

    def label_names(self, campaign: Campaign) -> dict[str, str]:
        senses = list(senses_in(campaign))
        names = {sense.label: str(sense) for sense in senses}
        changes, successors = changes_in(senses), defaultdict(list)
        for whole, part in sorted(changes.splits):
            if part not in changes.withdrawn:
                successors[whole].append(names[part])
        for label, current in senses_after_merges(senses).items():
            if label != current.label:
                successors[label].append(str(current))
        return names | {
            label: f"{names[label]} → {' / '.join(now)}" for label, now in successors.items()
        }

    def votes(self, campaign: Campaign, item: Item | None = None) -> Mapping[str, str]:
        """A merged sense counts for the one that it was merged into."""
        current = senses_after_merges(senses_of(item) if item else senses_in(campaign))
        return {label: sense.label for label, sense in current.items() if label != sense.label}

    def label_changes(self, campaign: Campaign, item: Item | None = None) -> LabelChanges:
        return changes_in(senses_of(item) if item else senses_in(campaign))

    def scale(self, campaign: Campaign) -> LabelScale:
        return LabelScale(labels=())

    def suggested_guidelines(self, campaign: Campaign, language: str) -> str:
        return sample_guidelines(language)

    def first_step(self, campaign: Campaign, *, may_prepare: bool) -> NextStep:
        undefined = words_without_senses(campaign).count()
        lacking = _("Words that have none yet: {count}.").format(count=intcomma(undefined))
        return NextStep(
            _("Give each word its senses"),
            lacking if undefined else _("Every word has some."),
            _("Words"),
            reverse(_WORDS.route, args=[campaign.name]),
            done=not undefined,
            is_next=bool(undefined),
        )

    def obstacle_to_opening(self, campaign: Campaign) -> str:
        words = ", ".join(map(str, words_without_senses(campaign)))
        return words and _("Give these words their senses first: {words}.").format(words=words)

    def has_documents(self, campaign: Campaign) -> bool:
        return isinstance(campaign.origin, DrawnSample)


task = SenseTask()
