"""An inventory's accepted senses, as plain values for campaigns to draw from."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet

from induction.core.review.acceptance import Acceptance, acceptance_of
from induction.core.review.entries import EntryState, Sense, SenseState, UsageMark
from induction.core.review.spellings import accepted_once
from induction.review.models import Adjective, Inventory
from induction.review.selectors.history import steps_of


@dataclass(frozen=True)
class AcceptedAdjective:
    lemma: str
    senses: tuple[Sense, ...]
    suspended: frozenset[frozenset[int]]
    """Pairs of sense ids that must not be presented as different."""
    marks: tuple[UsageMark, ...]
    method: str
    rank: int | None
    """In the surest run that proposed a sense, if one did."""
    confidences: dict[frozenset[int], float]
    """How surely two senses differ, for the pairs that are as one run proposed them."""


def has_accepted_senses(inventory: Inventory) -> bool:
    accepted = {"state": SenseState.ACCEPTED}
    return _reviewed(inventory).filter(content__senses__contains=[accepted]).exists()


def accepted_adjectives(
    inventory: Inventory, lemmas: Collection[str] | None = None
) -> list[AcceptedAdjective]:
    """The adjectives that have an accepted sense and are not set aside, in the queue's order.

    No phrase is in them twice, in whatever spelling.
    """
    rows = _reviewed(inventory).prefetch_related("revisions")
    if lemmas is not None:
        rows = rows.filter(lemma__in=inventory.lemmas_like(*lemmas))
    accepted = accepted_once((row.entry for row in list(rows)), inventory.spellings)
    found = []
    for row, senses in zip(rows, map(tuple, accepted), strict=True):
        if senses and (lemmas is None or row.lemma in lemmas):
            ids = {sense.id for sense in senses}
            suspended = frozenset(pair for pair in row.entry.suspended() if pair <= ids)
            found.append(
                AcceptedAdjective(
                    row.lemma,
                    senses,
                    suspended,
                    row.entry.marks,
                    method=row.appraisal.method,
                    rank=row.appraisal.rank,
                    confidences=row.current_appraisal.confidences_among(senses),
                )
            )
    return found


def count_acceptances(inventory: Inventory) -> Counter[Acceptance]:
    """How many senses of `accepted_adjectives` were accepted in each way."""
    runs = set(inventory.run_records.values_list("name", flat=True))
    counts: Counter[Acceptance] = Counter()
    for row in _reviewed(inventory).prefetch_related("revisions__author"):
        history = steps_of(row)
        counts.update(acceptance_of(sense, history, runs) for sense in row.entry.accepted)
    return counts


def _reviewed(inventory: Inventory) -> QuerySet[Adjective]:
    return inventory.adjectives.exclude(state__in=[EntryState.OPEN, EntryState.SET_ASIDE])
