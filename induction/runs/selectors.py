"""Reading runs and sweeps."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from django.db.models import Count, Min, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _
from msgspec import UNSET

from huwic_base.errors import BadInput
from huwic_base.models import NamedQuerySet
from huwic_base.words import search_key
from induction.core.classes.candidates import CandidateSense
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.review.appraisals import Proposal
from induction.core.runs.comparison import ComparedAdjective, Difference, compare
from induction.core.runs.grids import varied_parameters
from induction.core.runs.methods.registry import method_named
from induction.corpus.models import Corpus
from induction.runs.models import Ambiguity, Candidate, Run, StoredSpace, Sweep
from induction.vectors.models import Vectors

if TYPE_CHECKING:
    from induction.core.classes.collocate_space import CollocateSpace


def runs() -> NamedQuerySet[Run]:
    return Run.objects.select_related("corpus", "vectors").order_by("-id")


def sweeps() -> NamedQuerySet[Sweep]:
    return (
        Sweep.objects.select_related("corpus", "vectors").prefetch_related("points").order_by("-id")
    )


def varied_in(sweep: Sweep) -> list[str]:
    """The parameters that a sweep varies: by falling number of values, then in the form's order."""
    names = [parameter.name for parameter in method_named(sweep.method).parameters]
    stored = [point.parameters for point in sweep.points.all()]
    return varied_parameters([{name: values.get(name) for name in names} for values in stored])


def candidates(run: Run, *, search: str = "", at_least: int | None = None) -> QuerySet[Candidate]:
    """In the run's order. The search is for part of the adjective, with or without accents."""
    found = run.candidates.filter(standing__gte=at_least or Ambiguity.SINGLE)
    return found.filter(search_key__contains=search_key(search.strip()))


def words_of(found: QuerySet[Candidate]) -> QuerySet[Candidate, dict[str, Any]]:
    """Each `adjective` of these candidates, in the run's order, with their `count`."""
    words = found.values("adjective").annotate(first=Min("position"), count=Count("pk"))
    return words.order_by("first")


def first_of_each_word(found: QuerySet[Candidate], limit: int) -> QuerySet[Candidate]:
    place = Window(RowNumber(), partition_by="adjective", order_by="position")
    return found.annotate(place=place).filter(place__lte=limit)


def senses(run: Run) -> Iterator[CandidateSense]:
    """Every candidate as a plain value, in the run's order."""
    return _senses(run.candidates.all())


def _senses(rows: QuerySet[Candidate]) -> Iterator[CandidateSense]:
    for adjective, members, nouns in rows.values_list("adjective", "members", "nouns"):
        yield CandidateSense(adjective, tuple(members), tuple(nouns))


def confidences(run: Run) -> dict[str, float]:
    """The run's confidence in each of its adjectives, the surest first."""
    return dict(
        run.candidates.order_by("-confidence", "rank").values_list("adjective", "confidence")
    )


def proposals(run: Run, among: Iterable[str] | None = None) -> Iterator[tuple[str, Proposal]]:
    """Each adjective with all that the run says of it, the surest first."""
    candidates = (
        run.candidates.all() if among is None else run.candidates.filter(adjective__in=among)
    )
    min_likeness = run.parameters.get("min_likeness", UNSET) if run.version > 1 else UNSET
    for adjective, group in groupby(candidates.iterator(), attrgetter("adjective")):
        own = list(group)
        proposal = Proposal(
            method=run.method,
            rank=own[0].rank,
            confidence=own[0].confidence,
            candidates=[candidate.sense for candidate in own],
            pair_percentages=[bytes(candidate.pair_percentages) for candidate in own],
            noun_classes=[candidate.noun_classes for candidate in own],
            min_likeness=min_likeness,
        )
        yield adjective, proposal


def compared_adjectives(
    first: Run, second: Run, *, among: Iterable[str] | None = None
) -> list[ComparedAdjective]:
    """The adjectives that are ambiguous in either run, in alphabetical order."""
    if first.pos != second.pos:
        raise BadInput(_("These runs are of different parts of speech."))
    both = Candidate.objects.filter(run__in=[first, second])
    if among is not None:
        both = both.filter(adjective__in=among)
    names = both.order_by("adjective").values_list("adjective", flat=True).distinct()
    sides = (_senses(both.filter(run=run)) for run in (first, second))
    compared = {row.adjective: row for row in compare(*sides)}
    return [compared[name] for name in names if name in compared]


def differences(first: Run, second: Run, *, search: str = "") -> dict[str, Difference]:
    """`compared_adjectives` without their senses, so that a page need read only its own."""
    wanted = search_key(search.strip())
    return {word: own for word, key, own in _differences(first, second) if wanted in key}


@lru_cache(maxsize=4)
def _differences(first: Run, second: Run) -> list[tuple[str, str, Difference]]:
    """Each adjective, its search key and its difference. Cached, since runs never change."""
    compared = compared_adjectives(first, second)
    return [(row.adjective, search_key(row.adjective), row.difference) for row in compared]


def stored_space(
    corpus: Corpus, vectors: Vectors | None, pos: str = ADJECTIVE
) -> "CollocateSpace | None":
    """How alike the corpus's collocates are, if a job has worked it out."""
    stored = StoredSpace.objects.filter(corpus=corpus, vectors=vectors, pos=pos).first()
    return stored.load() if stored else None
