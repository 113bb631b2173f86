"""Keeping the file that a job has exported, for long enough to download it."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.errors import Refused
from huwic_base.jobs.kinds import Step
from induction.review.models import Export, Inventory
from induction.review.selectors.exporting import export

KEPT_FOR = timedelta(days=1)


def store_export(inventory: Inventory, suffix: str, step: Step) -> Export:
    step.progress.stage(_("Writing the file"))
    folder = step.folder / "export"
    folder.mkdir()
    stored = inventory.exports.create(suffix=suffix, folder=step.keep(folder, "exports"))
    (folder / stored.file.name).write_bytes(export(inventory, suffix))
    return stored


def delete_old_exports() -> None:
    old = Export.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    with suppress(Refused), transaction.atomic():  # A backup is being written.
        old.delete()
