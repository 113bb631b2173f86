"""Lists, counts and settings of inventories."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.db.models import Count, Q, QuerySet, Sum

from huwic_base.accounts.models import User
from induction.core.classes.candidates import MIN_SENSES
from induction.core.review.documents import InventoryDocument
from induction.core.review.entries import EntryState
from induction.core.review.evidence import EvidenceSources
from induction.corpus.models import Corpus
from induction.corpus.selectors import stored_index
from induction.review.models import STATES, UNSETTLED, Inventory, RunRecord
from induction.runs.selectors import stored_space
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.classes.collocate_space import CollocateSpace
    from induction.core.corpus.index import CorpusIndex

IndexOf = Callable[[Corpus, str], "CorpusIndex | None"]
"""Gives a corpus's index for a part of speech. A job's one builds what is missing."""


def inventories() -> QuerySet[Inventory]:
    """All inventories, with counts of their adjectives: `size`, `waiting` and `polysemous`."""
    return Inventory.objects.annotate(
        size=Count("adjectives"),
        waiting=Count("adjectives", filter=Q(adjectives__state__in=UNSETTLED)),
        polysemous=Count("adjectives", filter=Q(adjectives__state=EntryState.POLYSEMOUS)),
    ).order_by("-id")


def figures(inventory: Inventory) -> dict[str, int]:
    """Counts of adjectives, senses and nouns, without what is rejected or set aside."""
    return inventory.adjectives.aggregate(
        adjectives=Count("id", filter=Q(sense_count__gt=0)),
        senses=Sum("sense_count", default=0),
        nouns=Sum("noun_count", default=0),
        ambiguous=Count("id", filter=Q(sense_count__gte=MIN_SENSES)),
        after_rules=Count("id", filter=Q(passes_rules=True)),
    )


def progress(inventory: Inventory) -> dict[str, int]:
    """The number of adjectives in each state, of `settled` ones, and in `total`."""
    return inventory.adjectives.aggregate(
        total=Count("id"),
        settled=Count("id", filter=~Q(state__in=UNSETTLED)),
        **{state: Count("id", filter=Q(state=state)) for state in STATES},
    )


def summary(inventory: Inventory) -> dict[str, Any]:
    """Its settings, figures and progress, as the API gives them."""
    return {
        "name": inventory.name,
        "language": inventory.language,
        "pos": inventory.pos,
        "corpora": [corpus.name for corpus in inventory.corpora.all()],
        "vectors": inventory.vectors.name if inventory.vectors else None,
        "vague_nouns": inventory.vague_nouns,
        **figures(inventory),
        "progress": progress(inventory),
    }


def reviewers(inventory: Inventory) -> QuerySet[User]:
    return User.objects.filter(id__in=inventory.adjectives.values("reviewer")).order_by("username")


def contributing_runs(inventory: Inventory) -> list[RunRecord]:
    """The runs that proposed any of its senses. One whose merge was undone is not among them."""
    return [
        run
        for run in inventory.run_records.all()
        if inventory.adjectives.filter(content__senses__contains=[{"origin": run.name}]).exists()
    ]


def largest_corpus(inventory: Inventory) -> Corpus | None:
    """The corpus whose space, with the inventory's vectors, cuts collocates into classes."""
    return inventory.corpora.order_by("-tokens", "pk").first()


def space_of(inventory: Inventory) -> "CollocateSpace | None":
    corpus = largest_corpus(inventory)
    return stored_space(corpus, inventory.vectors, inventory.pos) if corpus else None


def corpora_for(document: InventoryDocument, language: str) -> list[Corpus]:
    """The corpora that the file names, as far as they are here, or else the language's largest."""
    corpora = Corpus.objects.filter(language=language).order_by("-tokens")
    return list(corpora.filter(name__in=document.corpora) or corpora[:1])


def vectors_for(document: InventoryDocument, language: str) -> Vectors | None:
    """The vectors that the file names, or else the largest that a run in the language has used."""
    if document.corpora and not document.vectors:
        return None
    used = Vectors.objects.filter(runs__corpus__language=language).order_by("-words")
    return Vectors.objects.filter(name=document.vectors).first() or used.first()


def evidence_sources(inventory: Inventory, index_of: IndexOf = stored_index) -> EvidenceSources:
    """`index_of` opens the inventory's own corpora. Others count only once they are indexed."""
    corpora = (
        Corpus.objects.filter(language=inventory.language)
        .annotate(counted=Count("inventories", filter=Q(inventories=inventory)))
        .order_by("name")
    )
    indexes = {
        corpus.name: index.joined(inventory.spellings)
        for corpus in corpora
        if (index := (index_of if corpus.counted else stored_index)(corpus, inventory.pos))
    }
    return EvidenceSources(
        inventory.language,
        frozenset(inventory.vague_nouns),
        indexes,
        [corpus.name for corpus in corpora if corpus.counted and corpus.name in indexes],
        inventory.vectors.store if inventory.vectors else None,
        inventory.spellings,
        inventory.pos,
    )
