"""Keeping and deleting systems. Neither touches a file of the release."""

import unicodedata
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.core.formats.records import TEST
from annotation.core.systems.items import Submission
from annotation.releases.models import Release
from annotation.systems.models import MAX_NAME_LENGTH, System
from annotation.systems.selectors.scores import score_of, submission_in
from annotation.systems.selectors.systems import tidy_name
from huwic_base import uploads
from huwic_base.accounts import audit
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, Refused
from huwic_base.models import storable


def score_file(
    release: Release,
    path: Path,
    *,
    user: User | None,
    split: str = TEST,
    column: str = "",
    system: str | None = None,
    replace: bool = False,
    is_release_named: bool = True,
) -> dict[str, Any]:
    """Score the predictions and, given a `system`, keep them under that name."""
    name = None if system is None else _checked_name(system)
    if replace and name is None:
        raise BadInput(_("Name the system that is to be replaced."), field="system")
    submission = submission_in(release, path, split, column, is_release_named=is_release_named)
    result = score_of(release, split, submission)
    if name is None:
        return result
    kept = _keep(release, split, name, submission, user, replace=replace)
    return result | {"system": {"id": kept.pk, "name": kept.name}}


def score_upload(release: Release, file: UploadedFile, **options: Any) -> dict[str, Any]:
    """`options` are those of `score_file`."""
    key = uploads.stage([file])
    try:
        return score_file(release, next(uploads.folder_of(key).iterdir()), **options)
    finally:
        uploads.discard(key)


@transaction.atomic
def delete_system(system: System) -> None:
    audit.describe("deleted system", str(system))
    system.delete()


@transaction.atomic
def _keep(
    release: Release,
    split: str,
    name: str,
    submission: Submission,
    user: User | None,
    *,
    replace: bool,
) -> System:
    Release.objects.select_for_update(no_key=True).get(pk=release.pk)  # one keeper at a time
    earlier = release.systems.filter(split=split, name=name).first()
    if earlier and earlier.predictions == submission.predictions:
        return earlier  # a repeated request
    if earlier and not replace:
        message = _(
            "“{name}” is already kept, with other predictions. Choose another name, or ask for "
            "it to be replaced."
        )
        raise Refused(message.format(name=name))
    if earlier:
        # The new one gets a new id, so that a page that shows the old one cannot delete it.
        earlier.delete()
    system = release.systems.create(
        split=split,
        name=name,
        predictions=submission.predictions,
        file=storable(submission.file),
        column=storable(submission.column),
        kept_by=user,
    )
    audit.describe("replaced system" if earlier else "kept system", str(system))
    return system


def _checked_name(name: str) -> str:
    name = tidy_name(name)
    is_printable = not any(unicodedata.category(letter).startswith("C") for letter in name)
    if not (0 < len(name) <= MAX_NAME_LENGTH and is_printable):
        message = _("A system’s name has 1 to {length} printable characters.")
        raise BadInput(message.format(length=MAX_NAME_LENGTH), field="system")
    return name
