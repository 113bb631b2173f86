"""What a task supplies if its releases can be scored: a `scorer` in its module `scorer`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from annotation import TASKS
from annotation.core.systems.items import Contestant, ScoredItem, Submission
from annotation.releases.models import Release
from huwic_base.errors import NotFound
from huwic_base.features import import_each


class ReleaseScorer(ABC):
    """Reads the items of a task's releases, and predictions for them."""

    file_help: StrOrPromise
    """What a file of predictions looks like."""
    suffix: str
    """That of the file that `write` gives."""
    has_columns = False
    """Whether such a file can have several columns to choose from."""
    labels: Mapping[str, StrOrPromise] = {}
    """The title of each label, if all words have the same ones."""

    @abstractmethod
    def splits(self, release: Release) -> list[str]:
        """Those that have items."""

    @abstractmethod
    def items(self, release: Release, split: str) -> list[ScoredItem]: ...

    @abstractmethod
    def read(self, release: Release, split: str, path: Path, column: str) -> Submission:
        """Refuses a file that lacks a prediction for any item."""

    def check_fits_no_other(self, release: Release, split: str, path: Path, column: str) -> None:
        """Refuse a file that could as well be meant for other items of another release."""
        return

    @abstractmethod
    def write(self, release: Release, split: str, predictions: Mapping[str, str]) -> str:
        """Kept predictions, as a file that `read` takes."""

    def credit(self, item: ScoredItem, prediction: str) -> float:
        """How right a prediction is, from 0 to 1."""
        return float(prediction in item.labels)

    @abstractmethod
    def baselines(
        self, release: Release, split: str, items: Sequence[ScoredItem]
    ) -> list[Contestant]: ...


def scorer_of(release: Release) -> ReleaseScorer:
    for module in import_each("scorer", [TASKS[release.campaign.task_name]]):
        scorer: ReleaseScorer = module.scorer
        return scorer
    raise NotFound(_("The releases of this task cannot be scored."))
