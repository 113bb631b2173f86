"""Real text, whose near-synonyms make far more cliques than the made-up language's."""

from collections.abc import Iterator

import typer

from benchmarks import notebook
from benchmarks.installation import huwic_up, use_home
from benchmarks.peers.counting import count
from benchmarks.rows import Peer, Row, Trial, counted
from benchmarks.steps.runs import induce, networkx
from benchmarks.timing import command, script

NAME = "real"
CROWDED = {"min_adj_freq": 20, "cutoff": 0.65, "min_noun_freq": 10}


def measure(trial: Trial) -> Iterator[Row]:
    if not trial.data:
        raise typer.BadParameter("real-text needs --data.")
    corpus, vectors = trial.data / "corpus", trial.data / "hu-cbow300.bin"
    index, store = trial.folder / "index", trial.folder / "vectors"
    use_home(trial.folder / "home")
    with huwic_up():
        added = command("corpus", "add", NAME, corpus)
        size = counted(added.result["tokens"], "tokens")
        yield Row(
            "Add the corpus",
            size,
            command=added,
            python=script(notebook.add_corpus, corpus, index),
            peers=[Peer("Tuned loop", script(count, "table_loop", corpus))],
        ).agreeing_on("tokens", "occurrences")

        command("vectors", "add", NAME, vectors)
        script(notebook.add_vectors, vectors, store)
        yield Row(
            "Induce: `dense` at 20 / 0.65",
            size,
            command=induce(NAME, "dense", CROWDED),
            peers=[networkx(index, store, CROWDED)],
        ).agreeing_on("cliques")
        yield Row("Induce: `classes`", size, command=induce(NAME, "classes", {}))

        made = command("inventory", "create", NAME, "--run", f"{NAME}-classes", "--accept-passing")
        size = counted(made.result["adjectives"], "adjectives")
        yield Row("Make an inventory", size, command=made)
        drawn = command("pairs", "generate", NAME, "--inventory", NAME, "--corpus", NAME)
        yield Row("Draw pairs", counted(drawn.result["items"], "items"), command=drawn)
