"""What annotators and linguists have since made of the distinctions that items were drawn on."""

from collections.abc import Iterable
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import QuerySet

from annotation.campaigns.models import Campaign, Item
from annotation.core.campaigns.resolution import Resolution
from annotation.core.formats.labels import DIFFERENT, PAIR_LABELS
from annotation.pairs.selectors.inventories import inventories_of, items_from
from induction.review.models import Inventory


def judged_distinctions(items: QuerySet[Item]) -> Iterable[tuple[str, frozenset[str], bool]]:
    """For each settled `different` item: its lemma, its senses, and whether people agreed."""
    rows = _with_senses(items.filter(final_label__in=PAIR_LABELS))
    return [
        (lemma, frozenset(senses), label == DIFFERENT)
        for lemma, senses, label in rows.values_list("lemma", "senses", "final_label")
    ]


def suspended_items(campaign: Campaign) -> list[int]:
    """The ids of items whose distinction a counter-example has suspended since the draw."""
    return [pk for each in inventories_of(campaign) for pk in _suspended_by(each, campaign)]


def _suspended_by(inventory: Inventory, campaign: Campaign) -> list[int]:
    challenged = inventory.adjectives.filter(content__counter_examples__0__isnull=False)
    suspended = {
        (word.lemma, frozenset(map(str, pair)))
        for word in challenged
        for pair in word.entry.suspended()
    }
    items = items_from(campaign, inventory).filter(lemma__in={lemma for lemma, _ids in suspended})
    rows = _with_senses(items.exclude(resolution=Resolution.DROPPED))
    return [
        pk
        for pk, lemma, senses in rows.values_list("pk", "lemma", "senses")
        if (lemma, frozenset(senses)) in suspended
    ]


def _with_senses(items: QuerySet[Item]) -> QuerySet[Any]:
    """The items that were drawn as different, each with the `senses` of its usages."""
    return items.filter(presupposed=DIFFERENT).order_by().annotate(senses=ArrayAgg("usages__sense"))
