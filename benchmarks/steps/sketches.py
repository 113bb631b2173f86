"""Looking up the commonest words of each part of speech, once runs have found their relations."""

from collections.abc import Callable, Iterator
from urllib.parse import urlencode

from benchmarks import notebook, staging
from benchmarks.installation import Installation
from benchmarks.rows import COMMAND, Row, Trial
from benchmarks.steps.corpora import size_of
from benchmarks.timing import Timing, script, summary

WORDS = 3
"""Of each part of speech."""
CORPUS = f"corpora/{COMMAND}/"


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    folders = script(staging.corpus_folders, COMMAND).result
    words = {
        pos: [
            row["lemma"]
            for row in site.api.get(f"{CORPUS}lemmas/?pos={pos}&limit={WORDS}")["lemmas"]
        ]
        for pos in folders
    }

    def paths(route: str, key: str, **query: str) -> Iterator[str]:
        for pos, own in words.items():
            yield from (f"{CORPUS}{route}/?{urlencode({key: w, 'pos': pos, **query})}" for w in own)

    def in_python(function: Callable[..., list[float]]) -> Timing:
        runs = (script(function, folders["ADJ"], pos, folders[pos], *words[pos]) for pos in words)
        return summary(seconds for run in runs for seconds in run.result)

    yield Row(
        "Word sketch",
        size_of(trial),
        page=site.browser.time_reading(paths("sketch", "lemma")),
        api=site.api.time_reading(paths("sketch", "lemma")),
        python=in_python(notebook.sketches),
    )
    yield Row(
        "Concordance",
        size_of(trial),
        page=site.browser.time_reading(paths("concordance", "lemma")),
        api=site.api.time_reading(paths("concordance", "adjective")),
        python=in_python(notebook.concordances),
    )
    yield Row(
        "Concordance, sorted by context",
        size_of(trial),
        page=site.browser.time_reading(paths("concordance", "lemma", sort="left")),
        api=site.api.time_reading(paths("concordance", "adjective", sort="left")),
    )
