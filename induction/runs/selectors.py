"""Reading runs and sweeps."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from huwic_base.models import NamedQuerySet
from huwic_base.words import search_key
from induction.core.classes.candidates import CandidateSense
from induction.core.review.appraisals import Proposal
from induction.core.runs.comparison import ComparedAdjective, Difference, compare
from induction.core.runs.grids import varied_parameters
from induction.core.runs.methods.registry import method_named
from induction.runs.models import Ambiguity, Candidate, Run, Sweep

if TYPE_CHECKING:
    from induction.core.runs.graph import Neighbourhood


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


def senses(run: Run) -> Iterator[CandidateSense]:
    """Every candidate as a plain value, in the run's order."""
    return _senses(run.candidates.all())


def _senses(rows: QuerySet[Candidate]) -> Iterator[CandidateSense]:
    for adjective, members, nouns in rows.values_list("adjective", "members", "nouns"):
        yield CandidateSense(adjective, tuple(members), tuple(nouns))


def proposals(run: Run) -> Iterator[tuple[str, Proposal]]:
    """Each adjective with all that the run says of it, the surest first."""
    for adjective, group in groupby(run.candidates.iterator(), attrgetter("adjective")):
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


def compared_adjectives(first: Run, second: Run) -> list[ComparedAdjective]:
    """The adjectives that are ambiguous in either run, in alphabetical order."""
    return _compared(first.pk, second.pk, Candidate.objects.all())


@dataclass(frozen=True)
class RunComparison:
    """Some of `compared_adjectives`. A paginator's slice reads only the senses on its page."""

    first: Run
    second: Run
    differences: Mapping[str, Difference]

    def __len__(self) -> int:
        return len(self.differences)

    def __getitem__(self, page: slice) -> list[ComparedAdjective]:
        shown = Candidate.objects.filter(adjective__in=list(self.differences)[page])
        return _compared(self.first.pk, self.second.pk, shown)

    def only(self, difference: str) -> "RunComparison":
        kept = {word: own for word, own in self.differences.items() if own == difference}
        return replace(self, differences=kept)


def comparison(first: Run, second: Run, *, search: str = "") -> RunComparison:
    wanted, known = search_key(search.strip()), _differences(first.pk, second.pk)
    return RunComparison(first, second, {word: own for word, key, own in known if wanted in key})


@lru_cache(maxsize=4)
def _differences(first_id: int, second_id: int) -> tuple[tuple[str, str, Difference], ...]:
    """Each adjective, its search key and its difference. Cached, since runs never change."""
    compared = _compared(first_id, second_id, Candidate.objects.all())
    return tuple((row.adjective, search_key(row.adjective), row.difference) for row in compared)


def _compared(first_id: int, second_id: int, rows: QuerySet[Candidate]) -> list[ComparedAdjective]:
    both = rows.filter(run__in=[first_id, second_id])
    names = both.order_by("adjective").values_list("adjective", flat=True).distinct()
    sides = (_senses(rows.filter(run=run_id)) for run_id in (first_id, second_id))
    compared = {row.adjective: row for row in compare(*sides)}
    return [compared[name] for name in names if name in compared]
