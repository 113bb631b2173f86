"""What is computed from a lexical sample's tags. Callers check `Right.SEE_RESULTS`."""

from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from annotation.adjudication.selectors import adjudicable_items, with_decision_counts
from annotation.campaigns.models import Campaign, Item
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns.items import UsageDraft
from annotation.core.campaigns.resolution import AWAITING_RETAGGING, Resolution
from annotation.core.campaigns.rights import Right
from annotation.core.senses.accuracies import MIN_USAGES, WordScore
from annotation.senses.models import Evaluation, SampleSense, SampleWord
from annotation.senses.selectors.plain_words import word_of, words_with_usages
from huwic_base.errors import NotFound

if TYPE_CHECKING:
    from annotation.core.senses.reports import LexicalSampleReport, WordReport


class RankedUsage(NamedTuple):
    """A usage, and how well it fits among the others of its sense."""

    item: Item
    usage: UsageDraft
    margin: float
    likelier_sense: SampleSense | None
    """The sense that the other usages would give it, if that is not its own."""
    may_retag: bool


def report_of(campaign: Campaign) -> "LexicalSampleReport":
    from annotation.core.senses.reports import LexicalSampleReport

    return LexicalSampleReport(words_with_usages(campaign, list(campaign.words.all()), texts=False))


def word_report(word: SampleWord) -> "WordReport":
    from annotation.core.senses.reports import WordReport

    return WordReport(words_with_usages(word.campaign, [word], texts=False)[0])


def usages_by_fit(access: CampaignAccess, sense: SampleSense) -> list[RankedUsage]:
    """All usages that have a sense, or had it and await retagging, likely misfits first."""
    from annotation.core.senses.baselines import least_typical_usages

    access.require(Right.SEE_RESULTS)
    word = word_of(sense.word)
    usages = [
        replace(each, senses=(each.former_sense,)) if each.former_sense else each
        for each in word.usages
    ]
    fits = least_typical_usages(replace(word, usages=usages), sense.senseid)
    own = {"sample_item__word": sense.word}
    counted = with_decision_counts(access.campaign.items.filter(**own))
    items = {item.external_id: item for item in counted}
    senses = {each.senseid: each for each in sense.word.senses.all() if each.is_offered}
    decidable = set()
    if access.adjudicates:
        decidable = set(adjudicable_items(access).filter(**own).values_list("pk", flat=True))
    return [
        RankedUsage(
            items[fit.usage.id],
            fit.usage.context,
            fit.margin,
            senses.get(fit.likeliest_other) if fit.margin < 0 else None,
            items[fit.usage.id].pk in decidable,
        )
        for fit in fits
    ]


def merge_preview(source: SampleSense, target: SampleSense) -> dict[str, Any]:
    """What a merge would do to the word's agreement, and how many disputes it would settle."""
    report = word_report(source.word)
    disputed = set(
        Item.objects.filter(
            sample_item__word=source.word, resolution=Resolution.DISPUTED
        ).values_list("external_id", flat=True)
    )
    both = {source.senseid, target.senseid}
    return {
        "before": report.fine._asdict(),
        "after": report.if_merged(source.senseid, target.senseid)._asdict(),
        "usages_moved": (report.counts + report.awaiting_retagging)[source.senseid],
        "disputes_settled": sum(
            usage.id in disputed and {label for _who, label in usage.answers} == both
            for usage in report.word.usages
        ),
    }


def words_to_score(campaign: Campaign) -> QuerySet[SampleWord]:
    items = campaign.items.filter(final_label__gt="").exclude(resolution__in=AWAITING_RETAGGING)
    tagged = campaign.words.filter(sample_items__item__in=items, sample_items__is_spread=False)
    counted = tagged.annotate(tagged=Count("sample_items")).order_by("pos", "lemma")
    return counted.filter(tagged__gte=MIN_USAGES)


def latest_evaluation(campaign: Campaign) -> Evaluation:
    evaluation = campaign.evaluations.first()
    if evaluation is None:
        raise NotFound(_("The baselines of this campaign have not been measured yet."))
    return evaluation


def scores_of(evaluation: Evaluation) -> list[WordScore]:
    return msgspec.convert(evaluation.scores, list[WordScore])
