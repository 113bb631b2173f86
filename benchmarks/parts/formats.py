"""Each corpus format, beside a Python loop that only counts."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from polars import DataFrame

from benchmarks.inputs import texts
from benchmarks.installation import huwic_up, use_home
from benchmarks.peers.counting import count
from benchmarks.rows import Peer, Row, Trial, counted
from benchmarks.steps import backups
from benchmarks.timing import command, script

TOKENS = 1_000_000
LOOP = "Tuned loop"

# How to write each, the function of `counting` that reads it, and that peer's name.
FORMATS: dict[str, tuple[Callable[[Path, list[DataFrame]], Path], str, str]] = {
    "CoNLL-U, one file": (partial(texts.write_file, token=texts.CONLLU), "table_loop", LOOP),
    "CoNLL-U, 50 sentences a file": (texts.write_small_files, "table_loop", LOOP),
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
    use_home(trial.folder / "home")
    documents = list(trial.language.documents(trial.size(TOKENS)))
    with huwic_up():
        for number, (feature, (write, reader, peer)) in enumerate(FORMATS.items()):
            path = write(trial.folder / f"text{number}", documents)
            ours = command("corpus", "add", path.name, path)
            given = counted(ours.result["tokens"], "tokens")
            row = Row(feature, given, command=ours, peers=[Peer(peer, script(count, reader, path))])
            yield row.agreeing_on("tokens", "occurrences")
    yield from backups.measure(trial)
