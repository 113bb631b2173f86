from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import notebook
from benchmarks.inputs.texts import write_conllu
from benchmarks.installation import Installation
from benchmarks.peers.counting import count
from benchmarks.rows import API, COMMAND, PAGE, Peer, Row, Trial, counted
from benchmarks.timing import command, script

TOKENS = 6_000_000
CONLLU_DOCUMENTS = 5
"""That package reads no more, and its time is scaled."""


def size_of(trial: Trial) -> str:
    return counted(trial.size(TOKENS), "tokens")


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    files = write_conllu(trial.folder / "texts", trial.language.documents(trial.size(TOKENS)))
    path = site.importable(files)
    ours, preview = command("corpus", "add", COMMAND, files), f"new/corpus/preview/?path={path}"
    loop = Peer("Tuned loop", script(count, "table_loop", files))
    yield trial.job_row(
        "Add a corpus",
        size_of(trial),
        page=partial(site.browser.time_form, preview, name=PAGE),
        api=partial(site.api.time, "POST", "corpora/", {"name": API, "path": path}),
        command=ours,
        python=partial(script, notebook.add_corpus, files, trial.folder / "index"),
        peers=[loop, _conllu_package(files, ours.result["tokens"])],
    ).agreeing_on("tokens", "occurrences")

    yield Row(
        "Preview a corpus",
        size_of(trial),
        page=site.browser.time_reading([preview] * 3),
        api=site.api.time("POST", "corpus-previews/", {"path": path}),
    )


def _conllu_package(files: Path, tokens: int) -> Peer:
    timing = script(count, "conllu_package", *sorted(files.iterdir())[:CONLLU_DOCUMENTS])
    return Peer("`conllu`", timing.scaled(tokens / timing.result["tokens"]))
