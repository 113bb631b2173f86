"""Times a newcomer's first steps: starting, and the default method on their corpus.

    python benchmarks/starting.py DATA WORK

DATA holds `corpus/` and `hu-cbow300.bin`. The packages and servers are installed already.
"""

import statistics
import time
from pathlib import Path

import typer
from harness import machine, print_table, time_huwic, use_home
from serving import huwic_up


def seconds_until_ready(*arguments: str) -> float:
    start = time.perf_counter()
    with huwic_up(*arguments):
        return time.perf_counter() - start


def main(data: Path, work: Path) -> None:
    use_home(work)
    first = seconds_until_ready("--demo")
    later = statistics.median(seconds_until_ready("--demo") for _ in range(3))
    time_huwic("corpus", "add", "texts", data / "corpus")
    time_huwic("vectors", "add", "cbow", data / "hu-cbow300.bin")
    run = time_huwic("induce", "first", "--corpus", "texts", "--vectors", "cbow")
    print(machine(), end="\n\n")
    rows = [
        ["`up --demo`, first start", f"{first:.1f} s"],
        ["`up --demo`, a later start", f"{later:.1f} s"],
        ["`induce` with `classes`", f"{run.seconds:.1f} s, {run.peak_mb:.0f} MB"],
    ]
    print_table(["Command", "Time"], rows)


if __name__ == "__main__":
    typer.run(main)
