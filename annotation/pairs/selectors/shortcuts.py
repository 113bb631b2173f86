"""What a campaign's shortcuts are measured with, and how far they get on its presupposed labels."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from annotation.campaigns.models import Campaign, Item, ItemUsage, Purpose
from annotation.core.campaigns.parts_of_speech import in_order
from annotation.core.releases.accuracy import best_shortcut
from annotation.pairs.models import DraftShortcuts
from annotation.pairs.selectors.inventories import first_inventory_of, spellings_in
from induction.core.corpus.collocates import NOUN, VERB
from induction.core.corpus.spellings import Spellings
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import stored_index
from induction.review.models import Inventory
from induction.review.selectors.evidence import largest_corpus
from induction.runs.selectors import stored_space
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from annotation.core.releases.measures import MeasureSources
    from induction.core.classes.collocate_space import CollocateSpace


def measure_sources_of(
    campaigns: Sequence[Campaign], vectors: Vectors | None, pos: str
) -> "MeasureSources":
    from annotation.core.releases.measures import MeasureSources

    inventory = first_inventory_of(campaigns, pos)
    items = Item.objects.filter(campaign__in=campaigns, pos=pos).order_by()
    recorded = items.values_list("pk", "similarity")
    corpora = dict.fromkeys(corpus for campaign in campaigns for corpus in campaign.corpora.all())
    indexes = (stored_index(each, pos) for each in corpora)
    return MeasureSources(
        {pk: similarity for pk, similarity in recorded if similarity is not None},
        _space_of(campaigns, pos),
        vectors.store.lookup if vectors else None,
        [index.joined(inventory.spellings if inventory else None) for index in indexes if index],
        _same_case(items, pos, spellings_in(campaigns, pos)) if pos in (NOUN, VERB) else {},
    )


def _space_of(campaigns: Sequence[Campaign], pos: str) -> "CollocateSpace | None":
    """That of the first campaign that needs one."""
    for campaign in campaigns:
        inventory = first_inventory_of([campaign], pos)
        if inventory and (corpus := corpus_for_similarity(campaign, inventory)):
            return stored_space(corpus, inventory.vectors, pos)
    return None


def _same_case(items: QuerySet[Item], pos: str, spellings: Spellings) -> dict[int, bool]:
    """By the item's id, where the cases of both its usages are known."""
    from annotation.core.releases.cases import case_of

    usages = ItemUsage.objects.filter(item__in=items).order_by("item_id")
    rows = usages.values_list("item", "start", "noun", "tokens").iterator()
    same = {}
    for item_id, own in groupby(rows, itemgetter(0)):
        cases = {case_of(pos, start, noun, tokens, spellings) for _id, start, noun, tokens in own}
        if all(cases):
            same[item_id] = len(cases) == 1
    return same


def corpus_for_similarity(campaign: Campaign, inventory: Inventory) -> Corpus | None:
    """The corpus whose collocate space stands in, where the draw recorded no similarity."""
    unmeasured = campaign.items.filter(pos=inventory.pos, similarity=None)
    return largest_corpus(inventory) if unmeasured.exists() else None


def items_version(campaign: Campaign) -> list[int]:
    """Differs after any item was added, changed, dropped or given another purpose."""
    set_aside = campaign.items.exclude(purpose=Purpose.DATA).order_by("pk")
    return [campaign.size, campaign.item_edits, *set_aside.values_list("pk", flat=True)]


def draft_shortcuts_of(campaign: Campaign) -> dict[str, Any] | None:
    """None until they have been measured. Callers check `Right.PREPARE`."""
    measured = DraftShortcuts.objects.filter(campaign=campaign).first()
    if measured is None:
        return None
    return {
        "baselines": measured.baselines,
        "best": best_shortcut(measured.baselines),
        "by_pos": {
            pos: {"baselines": measured.by_pos[pos], "best": best_shortcut(measured.by_pos[pos])}
            for pos in in_order(measured.by_pos)
        },
        "outdated": measured.items_version != items_version(campaign),
    }
