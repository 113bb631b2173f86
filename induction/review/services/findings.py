"""Keeping the queue's stored findings true when corpora come or go, or the rules change."""

from django.db import transaction
from django.utils import timezone

from huwic_base.i18n import gettext_noop
from huwic_base.jobs.models import ACTIVE, UNSUCCESSFUL, Job
from huwic_base.jobs.services import enqueue
from huwic_base.models import lock_until_commit
from induction.review.models import Adjective, Inventory
from induction.review.selectors.findings import UPDATE_FINDINGS, findings_basis, update_jobs
from induction.review.services.entries import locked, reassess
from induction.review.services.launching import RETRY_AFTER

WORDS_PER_PART = 200
"""Few enough that an edit of one of them can wait for the part to end."""


@transaction.atomic
def update_an_outdated_inventory() -> None:
    """Starts one job at a time, however many workers call it."""
    lock_until_commit(UPDATE_FINDINGS)
    if Job.objects.filter(kind=UPDATE_FINDINGS, state__in=ACTIVE).exists():
        return
    for language, pos in Inventory.objects.values_list("language", "pos").order_by().distinct():
        basis = findings_basis(language, pos)
        alike = Inventory.objects.filter(language=language, pos=pos)
        for inventory in alike.exclude(findings_basis=basis).order_by("-pk"):
            if _may_try_again(inventory):
                # It `uses` nothing: work that nobody asked for must not keep anyone from deleting.
                enqueue(
                    UPDATE_FINDINGS,
                    title=gettext_noop("Updating the findings of {name}"),
                    subject=inventory.name,
                    user=None,
                    arguments={"inventory": inventory.pk, "basis": basis},
                )
                return


def _may_try_again(inventory: Inventory) -> bool:
    """The wait doubles with each failure, or a lasting fault would fill the list of jobs."""
    stopped = update_jobs(inventory).filter(state__in=UNSUCCESSFUL)
    if not (failures := stopped.count()):
        return True
    wait = RETRY_AFTER * 2 ** (failures - 1)
    return not stopped.filter(ended_at__gte=timezone.now() - wait).exists()


def parts_of(inventory_id: int) -> list[list[int]]:
    """The ids of its words, with the top of the queue first."""
    ids = list(Adjective.objects.filter(inventory=inventory_id).values_list("pk", flat=True))
    return [ids[start : start + WORDS_PER_PART] for start in range(0, len(ids), WORDS_PER_PART)]


@transaction.atomic
def update_findings(inventory_id: int, word_ids: list[int]) -> None:
    """The inventory's lock keeps it from being deleted or given other settings meanwhile."""
    inventory = Inventory.objects.select_for_update(no_key=True).filter(pk=inventory_id).first()
    if inventory:
        reassess(inventory, locked(inventory.adjectives.filter(pk__in=word_ids)))


def record_basis(inventory_id: int, basis: str) -> None:
    Inventory.objects.filter(pk=inventory_id).update(findings_basis=basis)
