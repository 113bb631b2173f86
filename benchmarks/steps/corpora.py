from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

from benchmarks import notebook
from benchmarks.inputs.texts import write_conllu
from benchmarks.installation import Installation
from benchmarks.peers.counting import count
from benchmarks.rows import API, COMMAND, PAGE, Peer, Row, Trial, counted
from benchmarks.timing import command, script, summary

TOKENS = 6_000_000
SLOW_PEERS = {"Tuned loop": ("table_loop", 60), "`conllu`": ("conllu_package", 8)}
"""Each reads this many documents, and its time is scaled."""


def size_of(trial: Trial) -> str:
    return counted(trial.size(TOKENS), "tokens")


def index_in(trial: Trial) -> Path:
    """Of the Python interface."""
    return trial.folder / "index"


def measure(trial: Trial, site: Installation) -> Iterator[Row]:
    files = write_conllu(trial.folder / "texts", trial.language.documents(trial.size(TOKENS)))
    path = site.importable(files)
    ours = command("corpus", "add", COMMAND, files)
    yield Row(
        "Add a corpus",
        size_of(trial),
        page=site.browser.time_form(f"new/corpus/preview/?path={path}", name=PAGE),
        api=site.api.time("POST", "corpora/", {"name": API, "path": path}),
        command=ours,
        python=script(notebook.add_corpus, files, index_in(trial)),
        peers=[_peer(name, files, ours.result["tokens"]) for name in SLOW_PEERS],
    ).agreeing_on("tokens", "occurrences")

    yield Row(
        "Preview a corpus",
        size_of(trial),
        page=site.browser.time_reading([f"new/corpus/preview/?path={path}"] * 5),
        api=site.api.time("POST", "corpus-previews/", {"path": path}),
    )

    adjectives = trial.language.lemmas["ADJ"].head(10).to_list()
    adjectives += trial.language.lemmas["ADJ"][10:1000:100].to_list()
    queries = [urlencode({"adjective": word}) for word in adjectives]
    yield Row(
        "Concordance",
        size_of(trial),
        page=site.browser.time_reading(f"corpora/{PAGE}/?{query}" for query in queries),
        api=site.api.time_reading(f"corpora/{API}/concordance/?{query}" for query in queries),
        python=summary(script(notebook.concordances, index_in(trial), *adjectives).result),
    )


def _peer(name: str, files: Path, tokens: int) -> Peer:
    reader, documents = SLOW_PEERS[name]
    timing = script(count, reader, *sorted(files.iterdir())[:documents])
    return Peer(name, timing.scaled(tokens / timing.result["tokens"]))
