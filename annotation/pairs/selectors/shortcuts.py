"""What a campaign's shortcuts are measured with, and how far they get on its presupposed labels."""

from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from annotation.campaigns.models import Campaign, ItemUsage, Purpose
from annotation.core.campaigns.parts_of_speech import in_order
from annotation.core.releases.accuracy import best_shortcut
from annotation.pairs.models import DraftShortcuts
from annotation.pairs.selectors.inventories import inventories_of
from induction.core.corpus.collocates import NOUN, VERB
from induction.core.corpus.spellings import Spellings
from induction.corpus.models import Corpus
from induction.corpus.selectors import stored_index
from induction.review.models import Inventory
from induction.review.selectors.inventories import largest_corpus
from induction.runs.selectors import stored_space
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from annotation.core.releases.measures import MeasureSources


def measure_sources_of(campaign: Campaign, vectors: Vectors | None, pos: str) -> "MeasureSources":
    from annotation.core.releases.measures import MeasureSources

    inventory = first_inventory_of(campaign, pos)
    corpus = corpus_for_similarity(campaign, inventory) if inventory else None
    recorded = campaign.items.filter(pos=pos).order_by().values_list("pk", "similarity")
    spellings = inventory.spellings if inventory else Spellings(campaign.language)
    indexes = (stored_index(each, pos) for each in campaign.corpora.all())
    return MeasureSources(
        {pk: similarity for pk, similarity in recorded if similarity is not None},
        stored_space(corpus, inventory.vectors, pos) if inventory and corpus else None,
        vectors.store.lookup if vectors else None,
        [index.joined(inventory.spellings if inventory else None) for index in indexes if index],
        _same_case(campaign, pos, spellings) if pos in (NOUN, VERB) else {},
    )


def _same_case(campaign: Campaign, pos: str, spellings: Spellings) -> dict[int, bool]:
    """By the item's id, where the cases of both its usages are known."""
    from annotation.core.releases.cases import case_of

    usages = ItemUsage.objects.filter(item__campaign=campaign, item__pos=pos).order_by("item_id")
    rows = usages.values_list("item", "start", "noun", "tokens").iterator()
    same = {}
    for item_id, own in groupby(rows, itemgetter(0)):
        cases = {case_of(pos, start, noun, tokens, spellings) for _id, start, noun, tokens in own}
        if all(cases):
            same[item_id] = len(cases) == 1
    return same


def first_inventory_of(campaign: Campaign, pos: str) -> Inventory | None:
    return next((each for each in inventories_of(campaign) if each.pos == pos), None)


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
