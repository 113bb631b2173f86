"""The results table of a release. Callers check `Right.RELEASE`."""

from typing import TYPE_CHECKING, Any

from django.utils import translation

from annotation.core.releases.accuracy import was_thinned
from annotation.core.systems.items import Contestant, RowKind
from annotation.releases.models import Release
from annotation.systems.scorer import scorer_of
from annotation.systems.selectors.ceilings import ceilings_of
from annotation.systems.selectors.scores import credits_of, split_or_last
from huwic_base.accounts.models import User

if TYPE_CHECKING:
    from annotation.core.systems.results import SplitResults


class ReleaseResults:
    """What one user may see of the results on one split. A command has no user."""

    def __init__(self, release: Release, split: str | None, user: User | None) -> None:
        self.release, self._user = release, user
        self.split = split_or_last(release, split)
        self.file_stem = f"{release}-{self.split}-results"

    def table(self) -> dict[str, Any]:
        return {
            "title": str(self.release),
            "release": self.release.version,
            "split": self.split,
            "unverified": bool(self.release.datasheet["unverified"]),
            "thinned": was_thinned(self.release.datasheet),
            **self._results().table(),
        }

    def compare(self, first: str, second: str) -> dict[str, Any]:
        comparison = self._results().compare(first, second)
        return {"release": self.release.version, "split": self.split, **comparison}

    @translation.override("en")  # as the datasheet is
    def markdown(self) -> str:
        from annotation.core.systems.documents import as_markdown

        return as_markdown(self.table())

    @translation.override("en")
    def latex(self) -> str:
        from annotation.core.systems.documents import as_latex

        return as_latex(self.table())

    def plot(self) -> bytes:
        from annotation.core.systems.plots import results_plot

        return results_plot(self.table())

    def _results(self) -> "SplitResults":
        from annotation.core.systems.results import SplitResults

        release, split, scorer = self.release, self.split, scorer_of(self.release)
        items = scorer.items(release, split)
        kept = release.systems.filter(split=split).values_list("name", "predictions")
        systems = [
            Contestant(RowKind.SYSTEM, name, name, credits_of(release, items, predictions))
            for name, predictions in kept
        ]
        baselines = scorer.baselines(release, split, items)
        return SplitResults(items, [*systems, *baselines, *ceilings_of(release, items, self._user)])
