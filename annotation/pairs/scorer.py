"""Scoring against a release of pairs. An item's name is its idx."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.core.formats.predictions import read_predictions
from annotation.core.formats.records import SPLITS
from annotation.core.pairs.shortcut_wording import baseline_titles
from annotation.core.releases.frozen import FrozenRelease
from annotation.core.releases.scoring import matched
from annotation.core.systems.items import Contestant, RowKind, ScoredItem, Submission
from annotation.pairs.models import LABEL_NAMES
from annotation.releases.models import Release
from annotation.systems.scorer import ReleaseScorer
from huwic_base.errors import BadFile


class PairScorer(ReleaseScorer):
    file_help = gettext_lazy(
        "JSON or a table with idx and label, T or F on each line, or the samples that "
        "lm-evaluation-harness logged."
    )
    suffix = ".jsonl"
    has_columns = True
    labels = LABEL_NAMES

    def splits(self, release: Release) -> list[str]:
        return [name for name in SPLITS if release.datasheet["splits"][name]["items"]]

    def items(self, release: Release, split: str) -> list[ScoredItem]:
        return [
            ScoredItem(str(each.idx), each.lemma, each.pos, (each.label,), bool(each.hard))
            for each in FrozenRelease(release.path).records(split)
        ]

    def read(self, release: Release, split: str, path: Path, column: str) -> Submission:
        given = read_predictions(path, column, release.campaign.language)
        found = matched(FrozenRelease(release.path).records(split), given, release.version)
        labels = {str(record.idx): given.lines[place].label for record, place in found}
        return Submission(given.file, given.column, labels)

    def check_fits_no_other(self, release: Release, split: str, path: Path, column: str) -> None:
        if not (others := release.campaign.releases.exclude(pk=release.pk)):
            return
        given = read_predictions(path, column, release.campaign.language)

        def items_by_line(of: Release) -> dict[int, str]:
            records = FrozenRelease(of.path).records(split)
            return {place: record.id for record, place in matched(records, given, of.version)}

        ours = items_by_line(release)
        for other in others:
            try:
                theirs = items_by_line(other)
            except BadFile:
                continue
            if any(ours.get(place, item) != item for place, item in theirs.items()):
                cause = _(
                    "it fits both release {one} and release {other}, whose items differ. Name the "
                    "release that it is for, or give each item’s id."
                )
                raise BadFile(given.file, cause.format(one=other.version, other=release.version))

    def write(self, release: Release, split: str, predictions: Mapping[str, str]) -> str:
        rows = (
            {"idx": record.idx, "id": record.id, "prediction": predictions[str(record.idx)]}
            for record in FrozenRelease(release.path).records(split)
        )
        return "".join(f"{json.dumps(row)}\n" for row in rows)

    def baselines(
        self, release: Release, split: str, items: Sequence[ScoredItem]
    ) -> list[Contestant]:
        earned = FrozenRelease(release.path).shortcut_credits(split)
        return [
            Contestant(RowKind.BASELINE, name, title, earned[name])
            for name, title in baseline_titles(_).items()
            if name in earned
        ]


scorer = PairScorer()
