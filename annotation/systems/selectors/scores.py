"""A system's predictions, scored against a release. Callers check `Right.RELEASE`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from annotation.core.formats.records import TEST
from annotation.core.systems.items import ScoredItem, Submission
from annotation.releases.models import Release
from annotation.systems.scorer import scorer_of
from huwic_base.errors import BadInput


def check_split(release: Release, split: str) -> None:
    """Refuse a split in which the release has no items."""
    if split not in (filled := scorer_of(release).splits(release)):
        message = _("This release has no items in “{split}”. Choose from: {known}.")
        raise BadInput(message.format(split=split, known=", ".join(filled)), field="split")


def split_or_last(release: Release, split: str | None) -> str:
    """The split, checked. By default test or, in a release without one, the last."""
    split = split or (scorer_of(release).splits(release) or [TEST])[-1]
    check_split(release, split)
    return split


def submission_in(
    release: Release, path: Path, split: str, column: str, *, is_release_named: bool
) -> Submission:
    """Unless the user has named the release, the file must not fit another one as well."""
    check_split(release, split)
    scorer = scorer_of(release)
    submission = scorer.read(release, split, path, column)
    if not is_release_named:
        scorer.check_fits_no_other(release, split, path, column)
    return submission


def score_of(release: Release, split: str, submission: Submission) -> dict[str, Any]:
    from annotation.core.systems.scores import score

    scorer = scorer_of(release)
    items = scorer.items(release, split)
    earned = credits_of(release, items, submission.predictions)
    source = {"file": submission.file, "column": submission.column}
    figures = score(items, earned, list(scorer.labels))
    return {"release": release.version, "split": split, **source, **figures}


def credits_of(
    release: Release, items: Sequence[ScoredItem], predictions: Mapping[str, str]
) -> list[float]:
    credit = scorer_of(release).credit
    return [credit(item, predictions[item.name]) for item in items]
