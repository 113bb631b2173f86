"""Lists and counts of inventories."""

from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from huwic_base.accounts.models import User
from induction.core.classes.candidates import MIN_SENSES
from induction.core.review.entries import EntryState
from induction.review.models import STATES, UNSETTLED, Inventory, RunRecord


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
