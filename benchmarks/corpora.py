"""Times `huwic corpus add` beside its peers, and the concordance page of what it added.

    python benchmarks/corpora.py DATA WORK [--repeat 10] [--novels 160]

DATA holds corpus/nerkor and corpus/novels. WORK is a new folder, which takes about 6 GB at
full size. A slow peer reads a share of the text, and its time is scaled by tokens.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import typer
from corpus_inputs import join, write_formats, write_small_files
from harness import Timing, machine, milliseconds, print_table, time_huwic, time_python, use_home

from huwic_site.launcher import workbench

PEERS = Path(__file__).with_name("corpus_peers.py")
PEER_NAMES = {
    "conllu_package": "`conllu` package",
    "table_loop": "tuned loop",
    "slash_loop": "tuned loop",
    "iterparse": "lxml iterparse",
}
HEADER = ("Input", "Tokens", "Import", "Peak memory", "Peer", "Peer's time", "Speed-up", "Target")


@dataclass(frozen=True)
class Peer:
    function: str
    files: Sequence[Path]
    target: str = ""


def compare(name: str, label: str, paths: Sequence[Path], *peers: Peer) -> Iterator[list[str]]:
    ours = time_huwic("corpus", "add", name, *paths)
    cells = [label, f"{ours.result['tokens']:,}", f"{ours.seconds:.1f} s", f"{ours.peak_mb:.0f} MB"]
    if not peers:
        yield [*cells, "", "", "", ""]
    for peer in peers:
        theirs = time_python(PEERS, peer.function, *peer.files)
        yield [*cells, *_beside(ours, theirs, peer)]


def _beside(ours: Timing, theirs: Timing, peer: Peer) -> list[str]:
    share = theirs.result["tokens"] / ours.result["tokens"]
    if share == 1 and theirs.result["occurrences"] != ours.result["occurrences"]:
        raise SystemExit(f"{peer.function} counted {theirs.result}, and huwic {ours.result}.")
    seconds = theirs.seconds / share
    scaled = "" if share == 1 else f" (scaled from {share:.0%})"
    speed_up = f"{seconds / ours.seconds:.1f}×"
    return [PEER_NAMES[peer.function], f"{seconds:.1f} s{scaled}", speed_up, peer.target]


def imports(data: Path, work: Path, repeat: int, novel_count: int) -> Iterator[list[str]]:
    novels = sorted((data / "corpus" / "novels").glob("*.gz"))[:novel_count]
    once = [*sorted((data / "corpus" / "nerkor").glob("*.gz")), *novels]
    loop = partial(Peer, "table_loop")
    yield from compare("once", "CoNLL-U, gzipped", once, loop(once))
    yield from compare(
        "repeated",
        f"The same, ×{repeat}",
        once * repeat,
        Peer("conllu_package", once[::3], "10×"),
        loop(once * repeat, "2×"),
    )
    huge = join(novels * repeat, work / "huge.conllu.gz")
    yield from compare("huge", "One gzipped file", [huge], loop(novels))
    small = write_small_files(novels, work / "small")
    files = sorted(small.iterdir())
    yield from compare("small", f"{len(files):,} small files", [small], loop(files))

    write_formats(novels, work, repeat)
    slash, emtsv = [work / "slash.txt"], [work / "emtsv.tsv"]
    yield from compare("slash", "Slash lines, one file", slash, Peer("slash_loop", slash, "1×"))
    yield from compare("emtsv", "emtsv, one file", emtsv, loop(emtsv, "1×"))
    tei = sorted((work / "tei").iterdir())
    yield from compare("tei", "TEI, a file a novel", tei, Peer("iterparse", tei, "1×"))


def concordances(name: str) -> Iterator[list[str]]:
    """Whole pages, from the request to the HTML. Each request opens the index anew."""
    from django.test import Client

    from huwic_base.accounts.models import User
    from induction.models import Corpus

    corpus = Corpus.objects.named(name)
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create(username="benchmark", role="linguist"))

    def get(**query: object) -> None:
        assert b"<mark>" in client.get(corpus.get_absolute_url(), query).content

    pairs = corpus.index.pair_counts(corpus.index.commonest_adjectives(1000))
    adjectives = [adjective for adjective in pairs if pairs[adjective]]
    spread = adjectives[::25]
    get(adjective=adjectives[-1])  # loads the modules and the templates
    for label, queries in {
        "The commonest adjectives": [{"adjective": word} for word in adjectives[:20]],
        "Their last pages": [{"adjective": word, "page": 10**9} for word in adjectives[:20]],
        "An adjective with its commonest noun": [
            {"adjective": word, "noun": max(pairs[word], key=pairs[word].get)} for word in spread
        ],
        "With its rarest noun": [
            {"adjective": word, "noun": min(pairs[word], key=pairs[word].get)} for word in spread
        ],
    }.items():
        median, slowest = milliseconds(partial(get, **query) for query in queries)
        yield [label, f"{median:.0f} ms", f"{slowest:.0f} ms", "100 ms"]


def main(data: Path, work: Path, repeat: int = 10, novels: int = 160) -> None:
    use_home(work)
    print(f"{machine()}. Whole commands, with PostgreSQL and Redis already running.\n")
    with workbench():
        print_table(HEADER, list(imports(data, work, repeat, novels)))
        print_table(("Concordance page", "Median", "Slowest", "Target"), concordances("repeated"))


if __name__ == "__main__":
    typer.run(main)
