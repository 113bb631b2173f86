"""The corpora and vectors that an inventory's review draws on."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.db.models import Count, Q

from induction.core.review.documents import InventoryDocument
from induction.core.review.evidence import EvidenceSources
from induction.corpus.models import Corpus
from induction.corpus.selectors.indexes import stored_index
from induction.review.models import Inventory
from induction.runs.selectors import stored_space
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.classes.collocate_space import CollocateSpace
    from induction.core.corpus.index import CorpusIndex

IndexOf = Callable[[Corpus, str], "CorpusIndex | None"]
"""Gives a corpus's index for a part of speech. A job's one builds what is missing."""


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
