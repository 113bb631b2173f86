"""What a campaign's shortcuts are measured with, and how far they get on its presupposed labels."""

from typing import TYPE_CHECKING, Any

from annotation.campaigns.models import Campaign, Purpose
from annotation.core.releases.accuracy import best_shortcut
from annotation.pairs.models import DraftShortcuts
from annotation.pairs.selectors.inventories import spellings_of, vectors_for
from induction.corpus.models import Corpus
from induction.review.selectors.inventories import largest_corpus
from induction.runs.selectors import stored_space
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from annotation.core.releases.measures import MeasureSources


def measure_sources_of(campaign: Campaign, vectors: Vectors | None) -> "MeasureSources":
    from annotation.core.releases.measures import MeasureSources

    corpus = corpus_for_similarity(campaign)
    recorded = campaign.items.order_by().values_list("pk", "similarity")
    return MeasureSources(
        {pk: similarity for pk, similarity in recorded if similarity is not None},
        stored_space(corpus, vectors_for(campaign)) if corpus else None,
        vectors.store.lookup if vectors else None,
        [each.joined_index(spellings_of(campaign)) for each in campaign.corpora.all()],
    )


def corpus_for_similarity(campaign: Campaign) -> Corpus | None:
    """The corpus whose collocate space stands in, where the draw recorded no similarity."""
    unmeasured = campaign.items.filter(similarity=None)
    if not campaign.inventory or not unmeasured.exists():
        return None
    return largest_corpus(campaign.inventory)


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
        "outdated": measured.items_version != items_version(campaign),
    }
