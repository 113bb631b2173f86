"""Sense distinctions that annotators keep overturning, for the linguists who made them.

A flag tells how others answered, and invites a change to the inventory. So a word's flags
wait until neither can reach anyone who may still answer or decide an item of that word.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet

from annotation.campaigns.models import RUNNING, Campaign, Item, ItemUsage, Member, Purpose
from annotation.campaigns.models.items import OVERTURNED
from annotation.campaigns.selectors.access import campaigns_annotated_by, campaigns_to_be_decided_by
from annotation.core.agreement.overturning import MIN_OVERTURNED, MIN_OVERTURNED_SHARE, SETTLED
from annotation.core.campaigns.resolution import AWAITING_DECISION, FROZEN, Resolution
from annotation.pairs.models import AdjectiveYield
from huwic_base.accounts.models import Role, User
from induction.core.review.entries import Entry
from induction.review.models import Adjective


@dataclass(frozen=True, slots=True)
class Overturned:
    campaign: Campaign
    lemma: str
    pos: str
    distinction: str
    presupposed: str
    overturned: int
    settled: int
    review_url: str
    """Empty where the inventory is gone, or the pairs came from a file."""


def overturned_distinctions(user: User, campaign: Campaign | None = None) -> list[Overturned]:
    """The flags of all campaigns or of one, the most often overturned first."""
    if not user.is_linguist:
        return []
    items = Item.objects.filter(purpose=Purpose.DATA, resolution__in=SETTLED)
    if campaign:
        items = items.filter(campaign=campaign)
    rows = _overturned_often(items)
    at_risk = _items_a_flag_could_bias(user).filter(lemma__in={row["lemma"] for row in rows})
    # An imported item may not say its part of speech, so a flag waits for all of its spelling.
    withheld = set(at_risk.values_list("lemma", flat=True).distinct())
    return list(_not_withdrawn([row for row in rows if row["lemma"] not in withheld]))


def _overturned_often(settled: QuerySet[Item]) -> list[Mapping[str, Any]]:
    """Overturned items have an index, so the others are read only for the words of those."""
    distinctions = settled.exclude(distinction="").exclude(presupposed="")
    fields = ("campaign", "lemma", "pos", "distinction", "presupposed")
    suspects = distinctions.filter(OVERTURNED).values(*fields).annotate(overturned=Count("*"))
    words = {row["lemma"] for row in suspects.filter(overturned__gte=MIN_OVERTURNED)}
    return list(
        distinctions.filter(lemma__in=words)
        .values(*fields)
        .annotate(
            settled=Count("*"), overturned=Count("pk", filter=OVERTURNED), first_item=Min("pk")
        )
        .filter(overturned__gte=MIN_OVERTURNED, overturned__gt=F("settled") * MIN_OVERTURNED_SHARE)
        .order_by("-overturned", "settled", "lemma", "pos", "distinction", "campaign")
    )


def _not_withdrawn(rows: Sequence[Mapping[str, Any]]) -> Iterator[Overturned]:
    """A flag links to its word, and goes once a linguist has withdrawn the distinction."""
    campaigns = Campaign.objects.in_bulk({row["campaign"] for row in rows})
    words = _reviewed_words(campaigns, {row["lemma"] for row in rows})
    senses = defaultdict(set)
    usages = ItemUsage.objects.filter(item__in=[row["first_item"] for row in rows])
    for item, sense in usages.values_list("item", "sense"):
        senses[item].add(sense)

    for row in rows:
        word = words.get((row["campaign"], row["lemma"], row["pos"]))
        if word is None or _is_still_distinguished(word.entry, senses[row["first_item"]]):
            yield Overturned(
                campaigns[row["campaign"]],
                row["lemma"],
                row["pos"],
                row["distinction"],
                row["presupposed"],
                row["overturned"],
                row["settled"],
                word.get_absolute_url() if word else "",
            )


def _reviewed_words(
    campaigns: Collection[int], lemmas: set[str]
) -> dict[tuple[int, str, str], Adjective]:
    """By campaign, lemma and part of speech, each word in the inventory that it was drawn from."""
    yields = AdjectiveYield.objects.filter(campaign__in=campaigns, lemma__in=lemmas)
    drawn_from = {
        row[:3]: row[3] for row in yields.values_list("campaign", "lemma", "pos", "inventory")
    }
    reviewed = Adjective.objects.select_related("inventory").filter(
        inventory__campaigns__in=campaigns, lemma__in=lemmas
    )
    found: dict[tuple[int, str, str], Adjective] = {}
    for word in reviewed.annotate(campaign=F("inventory__campaigns")):
        key, name = (word.campaign, word.lemma, word.inventory.pos), word.inventory.name
        if drawn_from.get(key, name) == name:
            found[key] = word
    return found


def _is_still_distinguished(entry: Entry, senses: set[str]) -> bool:
    accepted = {sense.id for sense in entry.accepted if str(sense.id) in senses}
    withdrawn = entry.is_set_aside or len(accepted) < len(senses) or accepted in entry.suspended()
    return not withdrawn


def _items_a_flag_could_bias(user: User) -> QuerySet[Item]:
    """Items of any campaign, since a pilot's flag also tells about the word's next items."""
    own = Q(campaign__in=campaigns_annotated_by(user) | campaigns_to_be_decided_by(user))
    insiders = Member.objects.filter(
        Q(sees_inventories=True) | ~Q(user__role=Role.ANNOTATOR), annotates=True
    )
    running = Q(campaign__state__in=RUNNING, purpose=Purpose.DATA)
    unfinished = Q(resolution__in=[Resolution.OPEN, *AWAITING_DECISION])
    insider_may_revise = Q(campaign__in=insiders.values("campaign")) & ~Q(resolution__in=FROZEN)
    at_risk = own | running & (unfinished | insider_may_revise)
    return Item.objects.filter(at_risk).order_by()
