"""The items of a draft that the review of its inventories has ruled out since the draw."""

from itertools import groupby

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.campaigns.models import Campaign, CampaignState, ItemUsage
from annotation.core.pairs.ruled_out import DrawnUsage, RuledOut, why_ruled_out
from annotation.pairs.selectors.inventories import inventories_of, items_from, words_to_pair
from induction.core.review.vague import in_relations_of
from induction.review.models import Inventory

REASON_NAMES = {
    RuledOut.WORD: _("Its word is set aside, or has no accepted sense"),
    RuledOut.SENSE: _("One of its senses is no longer accepted"),
    RuledOut.COLLOCATE: _("One of its collocates was taken out, or is vague"),
    RuledOut.MERGED: _("Its senses were merged"),
    RuledOut.MOVED: _("One of its collocates was moved to another sense"),
    RuledOut.SENTENCE: _("One of its sentences is marked as bad"),
}


def ruled_out_items(campaign: Campaign) -> dict[int, RuledOut]:
    """The reason for each, by its id. Only the words that have changed are read."""
    reasons = {}
    for inventory in inventories_of(campaign) if campaign.state == CampaignState.DRAFT else ():
        reasons.update(_ruled_out_by(inventory, campaign))
    return reasons


def _ruled_out_by(inventory: Inventory, campaign: Campaign) -> dict[int, RuledOut]:
    revised = inventory.adjectives.filter(revisions__created_at__gte=campaign.created_at)
    usages = ItemUsage.objects.filter(item__in=items_from(campaign, inventory))
    rulings = inventory.spellings.rulings  # They change what is accepted, but revise no entry.
    respelt = [word for word in (*rulings, *rulings.values()) if word]
    with_relations = usages.filter(noun__contains=":").values_list("noun", flat=True)
    changed = (
        Q(item__lemma__in=revised.values("lemma"))
        | ~Q(item__lemma__in=inventory.adjectives.values("lemma"))
        | Q(item__lemma__in=respelt)
        | Q(noun__in=in_relations_of(with_relations, {*inventory.vague_nouns, *respelt}))
    )
    lemmas = set(usages.filter(changed).order_by().values_list("item__lemma", flat=True))
    if not lemmas:
        return {}
    words = {word.lemma: word for word in words_to_pair(inventory, lemmas)}
    rows = (
        usages.filter(item__lemma__in=lemmas)
        .order_by("item_id")
        .values_list("item", "item__lemma", "item__presupposed", *DrawnUsage._fields)
    )
    reasons = {}
    for (item, lemma, label), own in groupby(rows, key=lambda row: row[:3]):
        drawn = [DrawnUsage(*row[3:]) for row in own]
        if reason := why_ruled_out(label, drawn, words.get(lemma), inventory.spellings.key):
            reasons[item] = reason
    return reasons
