"""Each corpus format, beside a Python loop that only counts."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from polars import DataFrame

from benchmarks import notebook
from benchmarks.inputs import texts
from benchmarks.installation import Installation, new_installation
from benchmarks.peers.counting import count
from benchmarks.rows import API, PAGE, Peer, Row, Trial, counted
from benchmarks.timing import command, script

TOKENS = 1_000_000
LOOP = "Tuned loop"

# How to write each, the function of `counting` that reads it, and that peer's name.
FORMATS: dict[str, tuple[Callable[[Path, list[DataFrame]], Path], str, str]] = {
    "CoNLL-U, one file": (partial(texts.write_file, token=texts.CONLLU), "table_loop", LOOP),
    "CoNLL-U, 50 sentences a file": (texts.write_small_files, "table_loop", LOOP),
    "CoNLL-U, in a tar archive": (texts.write_tar, "table_loop", LOOP),
    "emtsv": (
        partial(texts.write_file, token=texts.EMTSV, header=texts.EMTSV_HEADER),
        "table_loop",
        LOOP,
    ),
    "Slash lines": (partial(texts.write_file, token=texts.SLASH), "slash_loop", LOOP),
    "Vertical": (partial(texts.write_file, token=texts.VERTICAL), "vertical_loop", LOOP),
    "TEI": (texts.write_tei, "iterparse", "lxml"),
}


def measure(trial: Trial) -> Iterator[Row]:
    documents = list(trial.language.documents(trial.size(TOKENS)))
    with new_installation(trial.folder) as site:
        for number, (feature, (write, reader, peer)) in enumerate(FORMATS.items()):
            path = write(trial.folder / f"text{number}", documents)
            ours = command("corpus", "add", path.stem, path)
            given = counted(ours.result["tokens"], "tokens")
            row = Row(feature, given, command=ours, peers=[Peer(peer, script(count, reader, path))])
            if write is texts.write_tar:
                row = _by_every_interface(row, path, site)
            yield row.agreeing_on("tokens", "occurrences")


def _by_every_interface(row: Row, file: Path, site: Installation) -> Row:
    path = site.importable(file)
    return replace(
        row,
        page=site.browser.time_form(f"new/corpus/preview/?path={path}", name=PAGE),
        api=site.api.time("POST", "corpora/", {"name": API, "path": path}),
        python=script(notebook.add_corpus, file, file.with_name("index")),
    )
