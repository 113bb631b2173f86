"""Reading runs and sweeps."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from huwic_base.models import NamedQuerySet
from huwic_base.words import search_key
from induction.core.candidates import CandidateSense
from induction.core.review.appraisals import Proposal
from induction.core.runs.comparison import ComparedAdjective, compare
from induction.models import Candidate, Run, Standing, Sweep

if TYPE_CHECKING:
    from induction.core.runs.graph import Neighbourhood


def runs() -> NamedQuerySet[Run]:
    return Run.objects.select_related("corpus", "vectors").order_by("-id")


def sweeps() -> NamedQuerySet[Sweep]:
    return (
        Sweep.objects.select_related("corpus", "vectors").prefetch_related("points").order_by("-id")
    )


def candidates(run: Run, *, search: str = "", at_least: int | None = None) -> QuerySet[Candidate]:
    """In the run's order. The search is for part of the adjective, with or without accents."""
    found = run.candidates.filter(standing__gte=at_least or Standing.SINGLE)
    return found.filter(search_key__contains=search_key(search.strip()))


def senses(run: Run, *, search: str = "") -> Iterator[CandidateSense]:
    """Every candidate as a plain value, in the run's order."""
    rows = candidates(run, search=search).values_list("adjective", "members", "nouns")
    for adjective, members, nouns in rows:
        yield CandidateSense(adjective, tuple(members), tuple(nouns))


def proposals(run: Run) -> Iterator[tuple[str, Proposal]]:
    """Each adjective with all that the run says of it, the surest first."""
    for adjective, group in groupby(run.candidates.all(), attrgetter("adjective")):
        own = list(group)
        proposal = Proposal(
            method=run.method,
            rank=own[0].rank,
            confidence=own[0].confidence,
            candidates=[candidate.sense for candidate in own],
            pair_percentages=[bytes(candidate.pair_percentages) for candidate in own],
            noun_classes=[candidate.noun_classes for candidate in own],
        )
        yield adjective, proposal


def neighbourhood(
    run: Run, adjective: str, *, including: Iterable[str] = (), size: int = 20
) -> "Neighbourhood | None":
    """The adjective's part of the run's graph, if it is in it, with edges under the cut-off."""
    return run.load_graph().neighbourhood(adjective, including=including, size=size)


def comparison(first: Run, second: Run, *, search: str = "") -> list[ComparedAdjective]:
    """The adjectives that are ambiguous in either run, in alphabetical order."""
    both = Candidate.objects.filter(
        run__in=[first, second], search_key__contains=search_key(search.strip())
    )
    names = both.order_by("adjective").values_list("adjective", flat=True).distinct()
    sides = (senses(run, search=search) for run in (first, second))
    compared = {row.adjective: row for row in compare(*sides)}
    return [compared[name] for name in names if name in compared]
