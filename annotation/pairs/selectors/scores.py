"""A system's predictions, scored against a release. Callers check `Right.RELEASE`."""

from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from annotation.campaigns.selectors.access import check_task
from annotation.core.formats.predictions import Predictions, read_predictions
from annotation.core.formats.records import SPLITS, TEST
from annotation.core.releases.frozen import FrozenRelease
from annotation.core.releases.scoring import matched, score
from annotation.pairs import TASK_NAME
from annotation.releases.models import Release
from huwic_base import uploads
from huwic_base.errors import BadFile, BadInput


def score_of(
    release: Release,
    path: Path,
    split: str = TEST,
    column: str = "",
    *,
    is_release_named: bool = True,
) -> dict[str, Any]:
    """Unless the user has named the release, the file must not fit another one as well."""
    check_split(release, split)
    predictions = read_predictions(path, column)
    result = score(FrozenRelease(release.path).records(split), predictions, release.version)
    if not is_release_named:
        _check_fits_no_other(release, predictions, split)
    return {"release": release.version, "split": split, **result}


def score_of_upload(
    release: Release, file: UploadedFile, split: str, column: str = ""
) -> dict[str, Any]:
    key = uploads.stage([file])
    try:
        return score_of(release, next(uploads.folder_of(key).iterdir()), split, column)
    finally:
        uploads.discard(key)


def check_split(release: Release, split: str) -> None:
    """Refuse a release that is not of pairs, and a split in which it has no items."""
    check_task(release.campaign, TASK_NAME)
    filled = [name for name in SPLITS if release.datasheet["splits"][name]["items"]]
    if split not in filled:
        message = _("This release has no items in “{split}”. Choose from: {known}.")
        raise BadInput(message.format(split=split, known=", ".join(filled)), field="split")


def _check_fits_no_other(release: Release, predictions: Predictions, split: str) -> None:
    def items_by_line(of: Release) -> dict[int, str]:
        records = FrozenRelease(of.path).records(split)
        return {place: record.id for record, place in matched(records, predictions, of.version)}

    ours = items_by_line(release)
    for other in release.campaign.releases.exclude(pk=release.pk):
        try:
            theirs = items_by_line(other)
        except BadFile:
            continue
        if any(ours.get(place, item) != item for place, item in theirs.items()):
            cause = _(
                "it fits both release {one} and release {other}, whose items differ. Name the "
                "release that it is for, or give each item’s id."
            )
            raise BadFile(predictions.file, cause.format(one=other.version, other=release.version))
