"""From a corpus to sentence pairs. Each step works on what the ones before made."""

from collections.abc import Iterator

from benchmarks.installation import new_installation
from benchmarks.rows import Row, Trial
from benchmarks.steps import (
    corpora,
    inventories,
    pairs,
    review,
    runs,
    sketches,
    suggestions,
    vectors,
)
from benchmarks.timing import total

ON_THE_WAY = (
    "Add a corpus",
    "Add vectors",
    *runs.BY_PART_OF_SPEECH.values(),
    "Make inventories of the best",
    "Draw pairs of all three",
)
"""The rows whose commands lead from a corpus to a draft."""


def measure(trial: Trial) -> Iterator[Row]:
    with new_installation(trial.folder) as site:
        rows = {}
        for step in (corpora, vectors, runs, pairs):
            for row in trial.attempt(step.measure, site):
                rows[row.feature] = row
                yield row
        if rows.keys() >= set(ON_THE_WAY):
            yield _whole_way([rows[feature] for feature in ON_THE_WAY])
        for step in (sketches, inventories, review, suggestions):
            yield from trial.attempt(step.measure, site)


def _whole_way(rows: list[Row]) -> Row:
    """Beside the tuned loop, which only counts the corpus."""
    commands = total(row.command for row in rows if row.command)
    return Row(
        "From a corpus to that draft", rows[0].given, command=commands, peers=rows[0].peers[:1]
    )
