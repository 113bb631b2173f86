"""A release's kept systems. Callers check `Right.RELEASE`."""

import unicodedata
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.core.systems.items import Submission
from annotation.releases.models import Release
from annotation.systems.models import System
from annotation.systems.scorer import scorer_of
from annotation.systems.selectors.scores import score_of
from huwic_base.errors import NotFound
from huwic_base.models import storable


def systems_of(release: Release) -> QuerySet[System]:
    """For a list: their predictions are read only if they are used."""
    return release.systems.select_related("kept_by").defer("predictions")


def system_of(release: Release, system_id: int) -> System:
    if system := systems_of(release).filter(pk=system_id).first():
        return system
    raise NotFound(_("This system has been deleted or replaced."))


def system_named(release: Release, split: str, name: str) -> System:
    if system := systems_of(release).filter(split=split, name=storable(tidy_name(name))).first():
        return system
    message = _("{release} has no system “{name}” on {split}.")
    raise NotFound(message.format(release=release, name=name, split=split))


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def score_of_system(system: System) -> dict[str, Any]:
    submission = Submission(system.file, system.column, system.predictions)
    return score_of(system.release, system.split, submission)


def predictions_file(system: System) -> tuple[str, str]:
    """The name and text of a file that scores as the system does. It has no released label."""
    release, scorer = system.release, scorer_of(system.release)
    text = scorer.write(release, system.split, system.predictions)
    return f"{release}-{system.split}-system-{system.pk}{scorer.suffix}", text
