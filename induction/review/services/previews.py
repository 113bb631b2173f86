"""Finding what a merge or a bulk action would change, and keeping that for a while."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.progress import Progress
from induction.review.models import Inventory, Preview
from induction.review.selectors.queue import QueueFilter
from induction.review.services import bulk, merging
from induction.runs.models import Run

KEPT_FOR = timedelta(days=1)


def preview_merge(inventory: Inventory, *, run: Run, progress: Progress) -> Preview:
    progress.stage(_("Finding what is new"))
    found = merging.additions(inventory, run, progress)
    return _keep(
        inventory,
        run=run,
        query={"run": run.name},
        lemmas=[new.entry.adjective for new in found],
        figures=merging.addition_figures(found),
    )


def preview_bulk_action(inventory: Inventory, *, wanted: QueueFilter, action: str) -> Preview:
    rows = bulk.preview(inventory=inventory, wanted=wanted, action=action)
    return _keep(
        inventory,
        query=bulk_query(wanted, action),
        lemmas=[row.lemma for row in rows],
        figures={"count": len(rows)},
    )


def forget_bulk_previews(inventory: Inventory, *, wanted: QueueFilter, action: str) -> None:
    """If the action fails on an outdated count, starting again must not show that count again."""
    inventory.previews.filter(query=bulk_query(wanted, action)).delete()


def bulk_query(wanted: QueueFilter, action: str) -> dict[str, Any]:
    return {"action": action, **wanted.as_query()}


def _keep(inventory: Inventory, **fields: Any) -> Preview:
    old = Preview.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    Preview.objects.filter(pk__in=old.select_for_update(skip_locked=True)).delete()
    return inventory.previews.create(**fields)
