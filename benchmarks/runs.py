"""Times `huwic induce` and `huwic vectors` as whole commands, beside networkx and gensim.

    python benchmarks/runs.py DATA WORK [--small]

DATA holds `corpus/` and `hu-cbow300.bin`. WORK gets 3.5 GB of made-up input and stored data.
Each of our commands also starts and stops its own PostgreSQL and Redis, and stores its result.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import long_tail
import numpy as np
import typer
from harness import Timing, machine, print_table, time_huwic, time_python, use_home
from numpy.typing import NDArray

from induction.core.corpus.building import build_index
from induction.core.corpus.index import CorpusIndex

PEERS = Path(__file__).with_name("runs_peers.py")
DIMENSIONS = 300
MIN_NOUN_FREQ = 10
HEADER = ["Task", "HuWiC", "Peak memory", "Peer", "Its time", "Its memory", "Speed-up", "Target"]

Row = list[str]


@dataclass(frozen=True)
class Size:
    min_adj_freq: int = 20
    cutoff: float = 0.65
    adjectives: int = 6000
    long_tail_tokens: int = 6_000_000
    words: int = 1_000_000
    training_sentences: int | None = None


SMALL = Size(50, 0.7, 600, 300_000, 20_000, 20_000)


def row(task: str, ours: Timing, target: str, peer: tuple[str, Timing] | None = None) -> Row:
    def cost(timing: Timing) -> Row:
        return [f"{timing.seconds:.1f} s", f"{timing.peak_mb:,.0f} MB"]

    if peer is None:
        return [task, *cost(ours), "", "", "", "", target]
    name, theirs = peer
    return [task, *cost(ours), name, *cost(theirs), f"{theirs.seconds / ours.seconds:.2f}×", target]


def check_agreement(figure: str, ours: Timing, theirs: Timing) -> None:
    if ours.result[figure] != theirs.result[figure]:
        sys.exit(f"The peer disagrees on {figure}: {theirs.result} against {ours.result}")


def write_vectors(path: Path, count: int, blocks: Iterable[tuple[list[str], NDArray]]) -> None:
    with path.open("wb") as file:
        file.write(f"{count} {DIMENSIONS}\n".encode())
        for words, matrix in blocks:
            entries = zip(words, matrix.astype("<f4"), strict=True)
            file.writelines(b"%s %s\n" % (word.encode(), own.tobytes()) for word, own in entries)


def beside_networkx(data: Path, work: Path, index: CorpusIndex, size: Size) -> Iterator[Row]:
    vectors = data / "hu-cbow300.bin"
    time_huwic("corpus", "add", "real", data / "corpus")
    time_huwic("vectors", "add", "real", vectors)
    inputs = ["--corpus", "real", "--vectors", "real", "--min-noun-freq", MIN_NOUN_FREQ]
    graph = ["--method", "dense", "--min-adj-freq", size.min_adj_freq, "--cutoff", size.cutoff]
    ours = time_huwic("induce", "real", *inputs, *graph)

    counts = index.counts()
    validating = {counts.nouns[at] for at in np.flatnonzero(counts.noun_freq >= MIN_NOUN_FREQ)}
    frequent = np.flatnonzero(counts.adjective_freq >= size.min_adj_freq)
    pairs = index.pair_counts(counts.adjectives[at] for at in frequent)
    nouns = {adjective: sorted(own.keys() & validating) for adjective, own in pairs.items()}
    (work / "nouns.json").write_text(json.dumps(nouns))
    theirs = time_python(PEERS, "cliques", work / "nouns.json", vectors, size.cutoff)
    check_agreement("cliques", ours, theirs)
    task = f"`induce` at {size.min_adj_freq} / {size.cutoff}, {ours.result['cliques']:,} cliques"
    yield row(task, ours, "30×", ("networkx", theirs))


def on_a_long_tail(work: Path, size: Size) -> Iterator[Row]:
    corpus, vectors = work / "long-tail.conllu", work / "long-tail.bin"
    long_tail.write_corpus(corpus, adjectives=size.adjectives, tokens=size.long_tail_tokens)
    # An adjective lies between its two groups, so the cosine within a group is near 0.45.
    random, ranks = np.random.default_rng(0), np.arange(size.adjectives)
    centres = random.standard_normal((size.adjectives, DIMENSIONS))
    matrix = centres[long_tail.groups_of(ranks, size.adjectives)].sum(axis=0)
    matrix += 0.5 * random.standard_normal(matrix.shape)
    write_vectors(vectors, len(ranks), [([f"adj{rank}" for rank in ranks], matrix)])
    time_huwic("corpus", "add", "tail", corpus)
    time_huwic("vectors", "add", "tail", vectors)

    common = ["--corpus", "tail", "--vectors", "tail", "--min-noun-freq", MIN_NOUN_FREQ]
    common += ["--min-adj-freq", long_tail.MIN_FREQ]
    for method, own in {"dense": ["--cutoff", 0.42], "sparse": ["--min-context-freq", 2]}.items():
        ours = time_huwic("induce", method, "--method", method, *common, *own)
        task = "`{}`, long tail: {adjectives:,} adjectives, {cliques:,} cliques"
        yield row(task.format(method, **ours.result), ours, "15 s, 2 GB")


def adding_vectors(work: Path, size: Size) -> Iterator[Row]:
    path, random, step = work / "many.bin", np.random.default_rng(0), 10_000
    blocks = (
        ([f"szóalak{n}" for n in range(at, at + step)], random.random((step, DIMENSIONS)) - 0.5)
        for at in range(0, size.words, step)
    )
    write_vectors(path, size.words, blocks)
    theirs = time_python(PEERS, "load", path)
    ours = time_huwic("vectors", "add", "many", path)
    check_agreement("words", ours, theirs)
    task = f"`vectors add`, {size.words:,} × {DIMENSIONS}, binary"
    yield row(task, ours, "2×, in a quarter of the memory", ("gensim's load", theirs))


def training(work: Path, index: CorpusIndex, size: Size) -> Iterator[Row]:
    text, tokens = work / "text.txt", 0
    with text.open("w", encoding="utf-8") as file:
        for sentence in islice(index.sentences_of_forms(), size.training_sentences):
            tokens += len(sentence)
            print(*sentence, file=file)
    peer = "gensim's `corpus_file`", time_python(PEERS, "train", text, work / "gensim.kv")
    sources = {"--text": text} if size.training_sentences else {"--text": text, "--corpus": "real"}
    for option, source in sources.items():
        ours = time_huwic("vectors", "train", option.strip("-"), option, source)
        yield row(f"`vectors train {option}`, {tokens:,} tokens", ours, "0.91×", peer)


def main(data: Path, work: Path, small: bool = False) -> None:
    size = SMALL if small else Size()
    use_home(work)
    index = build_index([data / "corpus"], work / "index")
    rows = [
        *beside_networkx(data, work, index, size),
        *on_a_long_tail(work, size),
        *adding_vectors(work, size),
        *training(work, index, size),
    ]
    print(f"{machine()}\n")
    print_table(HEADER, rows)


if __name__ == "__main__":
    typer.run(main)
