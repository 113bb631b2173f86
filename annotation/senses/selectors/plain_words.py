"""A lexical sample's words as plain values. For their usages, callers check `Right.SEE_RESULTS`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet
from msgspec.structs import replace

from annotation.campaigns.models import Assignment, Campaign, Item, ItemUsage, Purpose
from annotation.core.campaigns.items import UsageDraft
from annotation.core.campaigns.resolution import AWAITING_RETAGGING, Resolution
from annotation.core.senses.sample import (
    NO_TEXT,
    Annotation,
    ListedSense,
    SampledUsage,
    WordWithUsages,
)
from annotation.core.senses.sense_table import DESCRIPTIONS
from annotation.senses.models import SampleSense, SampleWord
from annotation.senses.selectors.sense_lists import changes_in, senses_after_merges


def word_of(word: SampleWord) -> WordWithUsages:
    return words_with_usages(word.campaign, [word], texts=True)[0]


def sense_lists_of(campaign: Campaign) -> list[WordWithUsages]:
    """The words with the senses on offer, but without usages, so that they tell no result."""
    return [
        _word(word, [sense for sense in word.senses.all() if sense.is_offered])
        for word in campaign.words.prefetch_related("senses")
    ]


def words_with_usages(
    campaign: Campaign, words: Sequence[SampleWord], *, texts: bool
) -> list[WordWithUsages]:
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
