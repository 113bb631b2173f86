"""From a file of pairs to a release. Each step works on what the ones before made."""

from collections.abc import Iterator

from benchmarks.installation import new_installation
from benchmarks.rows import Row, Trial
from benchmarks.steps import agreement, annotating, backups, releases, systems


def measure(trial: Trial) -> Iterator[Row]:
    with new_installation(trial.folder) as site:
        for step in (annotating, agreement, releases, systems):
            yield from trial.attempt(step.measure, site)
    yield from backups.measure(trial)
