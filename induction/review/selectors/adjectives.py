"""One adjective, and all the evidence about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext as _

from huwic_base.errors import NotFound
from induction.core.classes.settings import ClassSettings
from induction.core.review.collocates import RankedCollocate, collocates, unplaced_nouns
from induction.core.review.entries import Entry, Sense, listed_in
from induction.core.review.evidence import Evidence
from induction.core.review.rules import Assessment, assess
from induction.core.review.sorting import Sorting, sorting_of
from induction.core.review.table import CountTable, count_table
from induction.core.review.vague import is_vague
from induction.core.review.word_classes import WordClassFinding, likely_class
from induction.review.models import Adjective
from induction.review.selectors.evidence import evidence_sources, space_of

if TYPE_CHECKING:
    from induction.core.review.drawing import NeighbourhoodDrawing

SENSES_PER_PAGE = 12
COLLOCATES_RANKED = 150
COLLOCATES_SHOWN = 30
MAX_DRAWN_WORDS = 18
NEAREST_DRAWN = 7


@dataclass(frozen=True)
class SenseComparison:
    """One page of an adjective's senses, with what corpora, vectors and the rules say of them."""

    senses: Sequence[Sense]
    """The live senses of one page."""
    evidence: Evidence
    assessment: Assessment
    word_class: WordClassFinding | None
    table: CountTable
    collocates: list[RankedCollocate]
    counts: Counter[str]
    """The adjective's usages with each of its nouns."""
    sorting: Sorting
    awaits_classes: bool
    """Whether a job has yet to build the space that the classes come from."""


def page_of_senses(entry: Entry, page: int) -> Page[Sense]:
    """A page of the live senses. One past the end gives the last, since rejecting shrinks them."""
    return Paginator(entry.live, SENSES_PER_PAGE).get_page(max(page, 1))


def compare_senses(adjective: Adjective, *, page: int = 1, whole: bool = False) -> SenseComparison:
    """The evidence for one page of senses. Unless `whole`, long lists are cut short."""
    entry, sources = adjective.entry, evidence_sources(adjective.inventory)
    senses = list(page_of_senses(entry, page))
    evidence = sources.evidence([adjective.lemma], entry.live)
    listed = listed_in(entry.live)
    counts, space = evidence.all_counts(adjective.lemma, listed), space_of(adjective.inventory)
    others = unplaced_nouns(entry, counts, COLLOCATES_RANKED)
    frequency = sources.adjective_freq([adjective.lemma])[adjective.lemma]
    ranked = collocates(others, frequency, sources.noun_freq(others), senses, evidence)
    min_likeness = adjective.appraisal.min_likeness or ClassSettings.min_likeness
    vague = partial(is_vague, vague_nouns=evidence.vague_nouns)
    return SenseComparison(
        senses,
        evidence,
        assess(entry, senses, evidence, are_cliques=adjective.has_cliques),
        likely_class(entry, evidence.language, evidence.name_share, evidence.pos),
        count_table(entry, senses, others, evidence, whole=whole),
        ranked if whole else ranked[:COLLOCATES_SHOWN],
        counts,
        sorting_of(entry, counts, space.classes(counts, min_likeness, vague) if space else []),
        awaits_classes=bool(sources.counted) and space is None,
    )


def drawing(
    adjective: Adjective, *, page: int = 1, cutoff: float | None = None
) -> "NeighbourhoodDrawing":
    from induction.core.review.drawing import draw, neighbourhood_by_cosine

    senses = list(page_of_senses(adjective.entry, page))
    words = list(dict.fromkeys([adjective.lemma, *(word for s in senses for word in s.words)]))
    del words[MAX_DRAWN_WORDS:]
    nearest = NEAREST_DRAWN if len(words) <= NEAREST_DRAWN else 0
    near = adjective.run and adjective.run.load_graph().neighbourhood(
        adjective.lemma, including=words, size=nearest
    )
    vectors = adjective.inventory.vectors
    return draw(
        near or neighbourhood_by_cosine(words, vectors.store if vectors else None), senses, cutoff
    )


def adjective_in(inventory_name: str, adjective_id: int) -> Adjective:
    rows = Adjective.objects.select_related("inventory__vectors", "run")
    found = rows.filter(inventory__name=inventory_name, pk=adjective_id).first()
    if found is None:
        raise NotFound(_("This inventory has no such adjective."))
    return found
