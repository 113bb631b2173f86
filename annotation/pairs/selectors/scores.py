"""A system's predictions, scored against a release. Callers check `Right.RELEASE`."""

from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from annotation.campaigns.selectors.access import check_task
from annotation.core.formats.records import SPLITS, TEST
from annotation.core.releases.frozen import FrozenRelease
from annotation.pairs import TASK_NAME
from annotation.releases.models import Release
from huwic_base import uploads
from huwic_base.errors import BadInput


def score_of(release: Release, predictions: Path, split: str = TEST) -> dict[str, Any]:
    from annotation.core.formats.label_files import read_labels
    from annotation.core.releases.scoring import score

    check_split(release, split)
    result = score(
        FrozenRelease(release.path).records(split), read_labels(predictions), predictions.name
    )
    return {"release": release.version, "split": split, **result}


def score_of_upload(release: Release, file: UploadedFile, split: str) -> dict[str, Any]:
    key = uploads.stage([file])
    try:
        return score_of(release, next(uploads.folder_of(key).iterdir()), split)
    finally:
        uploads.discard(key)


def check_split(release: Release, split: str) -> None:
    """Refuse a release that is not of pairs, and a split in which it has no items."""
    check_task(release.campaign, TASK_NAME)
    filled = [name for name in SPLITS if release.datasheet["splits"][name]["items"]]
    if split not in filled:
        message = _("This release has no items in “{split}”. Choose from: {known}.")
        raise BadInput(message.format(split=split, known=", ".join(filled)), field="split")
