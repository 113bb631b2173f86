"""The senses of a lexical sample's words, as annotators are offered them and after merges."""

from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.campaigns.models import Campaign, Item, Purpose
from annotation.campaigns.task import Choice
from annotation.core.campaigns.label_changes import LabelChanges
from annotation.core.campaigns.resolution import AWAITING_RETAGGING
from annotation.senses.models import SampleSense, SampleWord

SENSE_KEYS = "0123456789abefhijklmoprstvwyz"
"""The key for each sense number. The missing letters are the page's own shortcuts."""


def senses_of(item: Item) -> QuerySet[SampleSense]:
    return SampleSense.objects.filter(word__sample_items=item.pk)


def senses_in(campaign: Campaign) -> QuerySet[SampleSense]:
    return SampleSense.objects.filter(word__campaign=campaign)


def items_of(word: SampleWord) -> QuerySet[Item]:
    return Item.objects.filter(sample_item__word=word)


def tagged_other(word: SampleWord) -> QuerySet[Item]:
    """The usages whose final sense is "other"."""
    current = senses_after_merges(word.senses.all())
    labels = [label for label, sense in current.items() if sense.is_other]
    tagged = items_of(word).filter(purpose=Purpose.DATA, final_label__in=labels)
    return tagged.exclude(resolution__in=AWAITING_RETAGGING)


def words_without_senses(campaign: Campaign) -> QuerySet[SampleWord]:
    offered = senses_in(campaign).filter(number__gt=0, retired=False, merged_into=None)
    return campaign.words.exclude(pk__in=offered.values("word"))


def senses_after_merges(senses: Iterable[SampleSense]) -> dict[str, SampleSense]:
    """For each label, the sense that it now stands for. Give all the senses of each word."""
    by_id = {sense.pk: sense for sense in senses}

    def last(sense: SampleSense) -> SampleSense:
        return last(by_id[sense.merged_into_id]) if sense.merged_into_id else sense

    return {sense.label: last(sense) for sense in by_id.values()}


def changes_in(senses: Iterable[SampleSense]) -> LabelChanges:
    """What has been retired, split and added. Give all the senses of each word."""
    by_id = {sense.pk: sense for sense in senses}
    current = senses_after_merges(by_id.values())
    splits, added = set(), {}
    for sense in by_id.values():
        whole = sense
        while whole.split_from_id and (parent := by_id[whole.split_from_id]).retired:
            whole = parent
            if not whole.merged_into_id:
                splits.add((whole.label, current[sense.label].label))
        if whole.added_at:
            added[sense.label] = whole.added_at.timestamp()
    return LabelChanges({label for label, now in current.items() if now.retired}, splits, added)


def sense_choices(senses: Iterable[SampleSense]) -> list[Choice]:
    """The senses of a coarse group together, and "other" last."""
    groups: dict[str | int, list[Choice]] = {}
    for sense in sorted(senses, key=lambda sense: sense.is_other):
        meaning = " · ".join(filter(None, [sense.definition, sense.translation]))
        groups.setdefault(sense.coarse or sense.number, []).append(
            Choice(
                sense.label, str(sense), key_of(sense), False, meaning, sense.examples, sense.coarse
            )
        )
    return [choice for group in groups.values() for choice in group]


def key_of(sense: SampleSense) -> str:
    """The key that chooses a sense, which never changes. Empty once the keys have run out."""
    return SENSE_KEYS[sense.number : sense.number + 1]
