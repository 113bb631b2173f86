"""Scoring against a release of a lexical sample. One that is not split is a test set."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.core.formats.records import SPLITS, TEST, TRAIN
from annotation.core.senses import scoring
from annotation.core.systems.items import Contestant, RowKind, ScoredItem, Submission
from annotation.releases.models import Release
from annotation.systems.scorer import ReleaseScorer
from huwic_base.errors import BadInput


class SampleScorer(ReleaseScorer):
    file_help = gettext_lazy("A key: on each line a word, an instance id and its sense.")
    suffix = ".key"

    def splits(self, release: Release) -> list[str]:
        return list(_keys(release))

    def items(self, release: Release, split: str) -> list[ScoredItem]:
        return scoring.items_in(_keys(release)[split])

    def read(self, release: Release, split: str, path: Path, column: str) -> Submission:
        if column:
            raise BadInput(_("A key has no columns."), field="column")
        given = scoring.predictions_in(path, self.items(release, split), release.campaign.language)
        return Submission(path.name, "", given)

    def write(self, release: Release, split: str, predictions: Mapping[str, str]) -> str:
        return "".join(f"{name} {senses}\n" for name, senses in sorted(predictions.items()))

    def credit(self, item: ScoredItem, prediction: str) -> float:
        return scoring.credit_for(prediction, item.labels)

    def baselines(
        self, release: Release, split: str, items: Sequence[ScoredItem]
    ) -> list[Contestant]:
        if split == TRAIN or TRAIN not in self.splits(release):
            return []
        earned = scoring.most_frequent_credits(self.items(release, TRAIN), items)
        return [Contestant(RowKind.BASELINE, "most_frequent", _("Most frequent sense"), earned)]


def _keys(release: Release) -> dict[str, Path]:
    """The key of each split that has tagged usages."""
    folder = release.packages.get().path
    stems = {name: name for name in SPLITS} if release.datasheet["splits"] else {TEST: "corpus"}
    paths = {split: folder / f"{stem}.key" for split, stem in stems.items()}
    return {split: path for split, path in paths.items() if path.exists() and path.stat().st_size}


scorer = SampleScorer()
