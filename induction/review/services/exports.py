"""Keeping the file that a job has exported, for long enough to download it."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import Refused
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.waiting import wait_for
from induction.review.models import Export, Inventory
from induction.review.selectors.exporting import download_stored, export
from induction.review.services.launching import launch_export

KEPT_FOR = timedelta(days=1)


def store_export(inventory: Inventory, suffix: str, step: Step) -> Export:
    step.progress.stage(_("Writing the file"))
    folder = step.folder / "export"
    folder.mkdir()
    stored = inventory.exports.create(suffix=suffix, folder=step.keep(folder, "exports"))
    (folder / stored.file.name).write_bytes(export(inventory, suffix))
    return stored


def download_through_job(inventory: Inventory, *, suffix: str, user: User) -> FileResponse:
    """Waits for a job to write the file, which is not kept."""
    export_id = wait_for(launch_export(inventory, suffix=suffix, user=user))["id"]
    opened = download_stored(inventory, export_id)
    _delete_unless_backing_up(inventory.exports.filter(pk=export_id))
    return opened


def delete_old_exports() -> None:
    _delete_unless_backing_up(Export.objects.filter(created_at__lt=timezone.now() - KEPT_FOR))


def _delete_unless_backing_up(exports: QuerySet[Export]) -> None:
    with suppress(Refused), transaction.atomic():
        exports.delete()
