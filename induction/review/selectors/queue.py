"""The review queue: which adjectives, in which order."""

from dataclasses import asdict, dataclass, replace

from django.db.models import Count, Q, QuerySet

from huwic_base.words import search_key
from induction.review.models import UNSETTLED, Adjective, Inventory

WAITING = "waiting"
ANY = "any"
NONE = "none"
ORDERS = {"promise": "promise", "alphabet": None, "frequency": "frequency"}
"""For each order, the column to sort by, descending. Ties go by the lemma."""


@dataclass(frozen=True)
class QueueFilter:
    search: str = ""
    state: str = ""
    """A state, or `WAITING` for all that are unsettled."""
    finding: str = ""
    """A rule, or `NONE`."""
    word_class: str = ""
    """A class, `ANY` or `NONE`."""
    reviewer: str = ""
    min_frequency: int | None = None
    max_frequency: int | None = None
    has_suggestion: bool | None = None
    ids: list[int] | None = None
    order: str = ""

    @property
    def column(self) -> str | None:
        return ORDERS[self.order or "promise"]

    def as_query(self) -> dict[str, str | int]:
        return {name: value for name, value in asdict(self).items() if value not in ("", None)}


@dataclass(frozen=True)
class QueuePosition:
    """Where an adjective stands in a filtered queue, even if it no longer passes the filter."""

    number: int
    total: int
    previous: Adjective | None
    next: Adjective | None


def queue(inventory: Inventory, wanted: QueueFilter) -> QuerySet[Adjective]:
    conditions = {
        "search_key__contains": search_key(wanted.search.strip()),
        "reviewer__username": wanted.reviewer,
        "frequency__gte": wanted.min_frequency,
        "frequency__lte": wanted.max_frequency,
        "has_suggestion": wanted.has_suggestion,
        "pk__in": wanted.ids,
    }
    rows = inventory.adjectives.filter(
        **{name: value for name, value in conditions.items() if value not in ("", None)}
    )
    if wanted.state:
        rows = rows.filter(state__in=UNSETTLED if wanted.state == WAITING else [wanted.state])
    if wanted.finding:
        none = wanted.finding == NONE
        rows = rows.filter(Q(findings=[]) if none else Q(findings__contains=[wanted.finding]))
    if wanted.word_class == ANY:
        rows = rows.exclude(word_class="")
    elif wanted.word_class:
        rows = rows.filter(word_class="" if wanted.word_class == NONE else wanted.word_class)
    return rows.order_by(f"-{wanted.column}", "lemma") if wanted.column else rows.order_by("lemma")


def position_in_queue(adjective: Adjective, wanted: QueueFilter) -> QueuePosition:
    """The adjective's number and neighbours in the filtered queue.

    `previous` ignores the filters `WAITING` and `has_suggestion`, so that a linguist can go back to
    the adjective that they have just settled.
    """
    state = "" if wanted.state == WAITING else wanted.state
    others, ahead = (
        queue(adjective.inventory, each).exclude(pk=adjective.pk).defer("content")
        for each in (replace(wanted, state=state, has_suggestion=None), wanted)
    )
    earlier = Q(lemma__lt=adjective.lemma)
    if column := wanted.column:
        value = getattr(adjective, column)
        earlier = Q(**{f"{column}__gt": value}) | Q(**{column: value}) & earlier
    counts = others.aggregate(total=Count("id"), earlier=Count("id", filter=earlier))
    return QueuePosition(
        counts["earlier"] + 1,
        counts["total"] + 1,
        others.filter(earlier).last(),
        ahead.exclude(earlier).first(),
    )
