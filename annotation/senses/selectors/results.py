"""A lexical sample with its tags, as plain values. Callers check `Right.SEE_RESULTS`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from annotation.adjudication.selectors import adjudicable_items, with_decision_counts
from annotation.campaigns.models import Assignment, Campaign, Item, ItemUsage, Purpose
from annotation.campaigns.selectors.access import CampaignAccess
from annotation.core.campaigns.items import UsageDraft
from annotation.core.campaigns.resolution import AWAITING_RETAGGING, Resolution
from annotation.core.campaigns.rights import Right
from annotation.core.senses.accuracies import MIN_USAGES, WordScore
from annotation.core.senses.sample import (
    NO_TEXT,
    Annotation,
    ListedSense,
    SampledUsage,
    WordWithUsages,
)
from annotation.core.senses.sense_table import DESCRIPTIONS
from annotation.senses.models import Evaluation, SampleSense, SampleWord
from annotation.senses.selectors.sense_lists import changes_in, senses_after_merges
from huwic_base.errors import NotFound

if TYPE_CHECKING:
    from annotation.core.senses.reports import LexicalSampleReport, WordReport


class RankedUsage(NamedTuple):
    """A usage, and how well it fits among the others of its sense."""

    item: Item
    usage: UsageDraft
    margin: float
    rival: SampleSense | None
    """The sense that the other usages would give it, if that is not its own."""
    may_retag: bool


def report_of(campaign: Campaign) -> "LexicalSampleReport":
    from annotation.core.senses.reports import LexicalSampleReport

    return LexicalSampleReport(_words(campaign, list(campaign.words.all()), texts=False))


def word_report(word: SampleWord) -> "WordReport":
    from annotation.core.senses.reports import WordReport

    return WordReport(_words(word.campaign, [word], texts=False)[0])


def word_of(word: SampleWord) -> WordWithUsages:
    return _words(word.campaign, [word], texts=True)[0]


def sense_lists_of(campaign: Campaign) -> list[WordWithUsages]:
    """The words with the senses on offer, but without usages, so that they tell no result."""
    return [
        _word(word, [sense for sense in word.senses.all() if sense.is_offered])
        for word in campaign.words.prefetch_related("senses")
    ]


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


def _words(campaign: Campaign, words: Sequence[SampleWord], *, texts: bool) -> list[WordWithUsages]:
    """The words with their usages, in a fixed number of queries.

    Senses are read last, so that no label is unknown.
    """
    items = campaign.items.filter(purpose=Purpose.DATA, sample_item__word__in=words)
    columns = ["word", "imported_labels", "imported_annotation", "imported_split", "is_spread"]
    columns += ["lemmas", "markup", "attributes"] if texts else []
    rows = list(
        items.order_by("pk").values(
            "pk", "external_id", "overlap", "resolution", "final_label",
            *(f"sample_item__{column}" for column in columns),
        )
    )  # fmt: skip
    answers = _answers(campaign, items)
    contexts = dict(_contexts(items)) if texts else {}
    senses = list(SampleSense.objects.filter(word__in=words))
    ids = {label: sense.senseid for label, sense in senses_after_merges(senses).items()}

    usages, senses_by_word = defaultdict(list), defaultdict(list)
    for row in sorted(rows, key=lambda row: row["external_id"]):
        context = contexts.get(row["pk"], NO_TEXT)
        usages[row["sample_item__word"]].append(_usage(row, context, answers[row["pk"]], ids))
    for sense in senses:
        senses_by_word[sense.word_id].append(sense)

    def with_usages(word: SampleWord) -> WordWithUsages:
        own = senses_by_word[word.pk]
        splits = frozenset((ids[whole], ids[part]) for whole, part in changes_in(own).splits)
        unmerged = [sense for sense in own if not sense.merged_into_id]
        return replace(_word(word, unmerged), usages=usages[word.pk], splits=splits)

    return list(map(with_usages, words))


def _answers(campaign: Campaign, items: QuerySet[Item]) -> dict[int, list[tuple[str, str]]]:
    answers = Assignment.objects.independent().filter(item__in=items).order_by("holder")
    rows = list(answers.values_list("item", "holder", "label"))
    pseudonyms = {member.pk: member.pseudonym for member in campaign.members.all()}
    by_item = defaultdict(list)
    for item, holder, label in rows:
        by_item[item].append((pseudonyms[holder], label))
    return by_item


def _contexts(items: QuerySet[Item]) -> Iterator[tuple[int, UsageDraft]]:
    text = ("text", "start", "end", "preverb_start", "preverb_end", "before", "after")
    address = ("corpus", "source", "document", "sentence_number")
    for row in ItemUsage.objects.filter(item__in=items).order_by().values("item", *text, *address):
        yield row.pop("item"), UsageDraft(**row)


def _usage(
    row: dict[str, Any], context: UsageDraft, answers: list[tuple[str, str]], ids: dict[str, str]
) -> SampledUsage:
    labels = [row["final_label"]] if row["final_label"] else []
    if row["resolution"] == Resolution.IMPORTED:
        labels = row["sample_item__imported_labels"]
    former = ""
    if row["resolution"] in AWAITING_RETAGGING:
        former, labels = ids[row["final_label"]], []
    if not labels:
        annotation = Annotation.UNANNOTATED
    elif answers:
        annotation = Annotation.DOUBLE if len(answers) > 1 else Annotation.SINGLE
    else:
        annotation = Annotation(row["sample_item__imported_annotation"])
    lemmas = row.get("sample_item__lemmas")
    return SampledUsage(
        row["external_id"],
        context,
        tuple(dict.fromkeys(ids[label] for label in labels)),
        annotation,
        overlap=row["overlap"],
        lemmas=lemmas and tuple(lemmas),
        markup=row.get("sample_item__markup", ""),
        attributes=row.get("sample_item__attributes", {}),
        answers=tuple((who, ids.get(label, label)) for who, label in answers),
        is_dropped=row["resolution"] == Resolution.DROPPED,
        split=row["sample_item__imported_split"],
        former_sense=former,
        is_spread=row["sample_item__is_spread"],
    )


def _word(word: SampleWord, senses: list[SampleSense]) -> WordWithUsages:
    plain = [
        ListedSense(
            str(sense),
            sense.senseid,
            **{name: getattr(sense, name) for name in DESCRIPTIONS},
            retired=sense.retired,
        )
        for sense in senses
    ]
    return WordWithUsages(word.lexeme, word.name, plain, frequency=word.frequency)
