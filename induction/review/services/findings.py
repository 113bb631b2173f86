"""Keeping the queue's stored findings true when corpora come or go, or the rules change."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import ACTIVE, UNSUCCESSFUL, Job
from huwic_base.jobs.services import enqueue
from huwic_base.models import lock_until_commit
from induction.review.models import Adjective, Inventory
from induction.review.selectors.evidence import findings_basis
from induction.review.services.entries import locked, reassess
from induction.review.services.launching import RETRY_AFTER

KIND = "update-findings"
WORDS_PER_PART = 200
"""Few enough that an edit of one of them can wait for the part to end."""


@transaction.atomic
def update_an_outdated_inventory() -> None:
    """Starts one job at a time, so that people's own jobs need not wait long."""
    lock_until_commit(KIND)
    has_just_stopped = Q(state__in=UNSUCCESSFUL, ended_at__gte=timezone.now() - RETRY_AFTER)
    jobs = Job.objects.filter(Q(state__in=ACTIVE) | has_just_stopped, kind=KIND)
    if jobs.filter(state__in=ACTIVE).exists():
        return
    for language, pos in Inventory.objects.values_list("language", "pos").order_by().distinct():
        basis = findings_basis(language, pos)
        outdated = Inventory.objects.filter(language=language, pos=pos).exclude(
            findings_basis=basis
        )
        for inventory in outdated.order_by("-pk"):
            arguments = {"inventory": inventory.pk, "basis": basis}
            if not jobs.filter(arguments=arguments).exists():
                # It `uses` nothing: work that nobody asked for must not keep anyone from deleting.
                title = gettext_noop("Updating the findings of {name}")
                enqueue(KIND, title=title, subject=inventory.name, user=None, arguments=arguments)
                return


def parts_of(inventory_id: int) -> list[list[int]]:
    """The ids of its words, with the top of the queue first."""
    ids = list(Adjective.objects.filter(inventory=inventory_id).values_list("pk", flat=True))
    return [ids[start : start + WORDS_PER_PART] for start in range(0, len(ids), WORDS_PER_PART)]


@transaction.atomic
def update_findings(inventory_id: int, word_ids: list[int]) -> None:
    """The inventory's lock keeps its settings from changing meanwhile."""
    if (
        inventory := Inventory.objects.select_for_update(no_key=True)
        .filter(pk=inventory_id)
        .first()
    ):
        reassess(inventory, locked(inventory.adjectives.filter(pk__in=word_ids)))


def record_basis(inventory_id: int, basis: str) -> None:
    Inventory.objects.filter(pk=inventory_id).update(findings_basis=basis)
