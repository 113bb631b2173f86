"""Real text, whose near-synonyms make far more cliques than the made-up language's."""

from collections.abc import Iterator

from benchmarks import notebook
from benchmarks.installation import huwic_up, use_home
from benchmarks.peers.counting import count
from benchmarks.rows import Peer, Row, Trial, counted
from benchmarks.steps import pairs
from benchmarks.steps.runs import BY_PART_OF_SPEECH, induce, networkx
from benchmarks.steps.vectors import store_in
from benchmarks.timing import command, script

NAME = "real"
WORDS = 650
"""Of each part of speech."""
CROWDED = {"min_adj_freq": 20, "cutoff": 0.65, "min_noun_freq": 10}


def measure(trial: Trial) -> Iterator[Row]:
    assert trial.data, "The command line asks for it."
    corpus, vectors = trial.data / "corpus", trial.data / "hu-cbow300.bin"
    index = trial.folder / "index"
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
        for letter, feature in BY_PART_OF_SPEECH.items():
            yield Row(feature, size, command=induce(NAME, letter, {"pos": letter}))
        yield pairs.make_inventories(NAME, WORDS)
        drawn = pairs.draw(NAME)
        yield Row("Draw pairs of all three", counted(drawn.result["items"], "items"), command=drawn)

        script(notebook.add_vectors, vectors, store_in(trial))
        yield Row(
            "Induce: `dense` at 20 / 0.65",
            size,
            command=induce(NAME, "dense", {"method": "dense", **CROWDED}),
            peers=[networkx(trial, index, CROWDED)],
        ).agreeing_on("cliques")
