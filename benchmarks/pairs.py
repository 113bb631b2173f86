"""Times `huwic pairs generate` for the commonest adjectives of a corpus.

    python benchmarks/pairs.py WORK CORPUS... [--adjectives 1000] [--nouns 45]

Each adjective's commonest nouns are dealt out to three made-up senses. Nearly every adjective
then gives its ten items, with many sentences to choose from, which is the most work there can be.
"""

from pathlib import Path
from typing import Annotated

import typer
from harness import machine, print_table, time_huwic, use_home

from huwic_site.launcher import workbench
from induction.core.candidates import CandidateSense
from induction.core.clique_files import write_cliques
from induction.core.corpus.index import CorpusIndex

SENSES = 3


def made_up_senses(index: CorpusIndex, adjectives: int, nouns: int) -> list[CandidateSense]:
    counts = index.pair_counts(filter(str.isalnum, index.commonest_adjectives(2 * adjectives)))
    senses = []
    for adjective, freq in counts.items():
        commonest = sorted(filter(str.isalnum, freq), key=freq.__getitem__, reverse=True)[:nouns]
        if len(commonest) >= SENSES:
            senses += [
                CandidateSense(adjective, (adjective, f"sense{n}"), tuple(commonest[n::SENSES]))
                for n in range(SENSES)
            ]
    return senses[: SENSES * adjectives]


def main(
    work: Annotated[Path, typer.Argument(help="A folder for the data.")],
    corpus: Annotated[list[Path], typer.Argument(exists=True, help="Files or folders.")],
    adjectives: int = 1000,
    nouns: int = 45,
) -> None:
    use_home(work)
    with workbench():
        from induction.models import Corpus

        tokens = time_huwic("corpus", "add", "corpus", *corpus).result["tokens"]
        senses = made_up_senses(Corpus.objects.named("corpus").index, adjectives, nouns)
        (work / "senses.txt").write_text("".join(write_cliques(senses)), "utf-8")
        time_huwic("inventory", "import", "senses", work / "senses.txt", "--accept")
        drawn = time_huwic(
            "pairs", "generate", "pairs", "--inventory", "senses", "--corpus", "corpus"
        )
    print(machine())
    figures = (tokens, len(senses) // SENSES, drawn.result["items"])
    print_table(
        ("Tokens", "Adjectives", "Items", "Seconds", "CPU seconds", "Peak MB"),
        [
            [
                *(f"{n:,}" for n in figures),
                f"{drawn.seconds:.1f}",
                f"{drawn.cpu_seconds:.1f}",
                f"{drawn.peak_mb:.0f}",
            ]
        ],
    )


if __name__ == "__main__":
    typer.run(main)
