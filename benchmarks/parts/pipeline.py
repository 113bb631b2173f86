"""From a corpus to sentence pairs. Each step works on what the one before made."""

from collections.abc import Iterator

from benchmarks.installation import new_installation
from benchmarks.rows import Row, Trial
from benchmarks.steps import corpora, pairs, review, runs, vectors


def measure(trial: Trial) -> Iterator[Row]:
    with new_installation(trial.folder) as site:
        for step in (corpora, vectors, runs, review, pairs):
            yield from step.measure(trial, site)
