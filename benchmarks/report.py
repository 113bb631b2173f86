"""The findings as Markdown tables."""

import os
import platform
from collections.abc import Iterator, Sequence
from datetime import date

import psutil

from benchmarks.rows import INTERFACES, Peer, Row
from benchmarks.timing import Timing

_HEADER = ("Feature", "Input", "Page", "API", "Command", "Python", "Peer, and our speed-up")


def section(rows: Sequence[Row], failures: Sequence[str], *, seed: int, day: date) -> str:
    """A part's table, with what it lacks and where it was measured."""
    paragraphs = [table(rows)] if rows else []
    if failures:
        paragraphs.append(f"**Incomplete.** These steps failed: {'; '.join(failures)}.\n")
    return "\n".join([*paragraphs, f"{_machine()}; seed {seed}; {day}.\n"])


def _machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    return f"{os.cpu_count()} cores, {memory:.0f} GB, {system}"


def table(rows: Sequence[Row]) -> str:
    """A feature's sizes stand together. A column that is empty throughout is left out."""
    features = list(dict.fromkeys(row.feature for row in rows))
    lines = [cells for feature in features for cells in _lines_of(feature, rows)]
    kept = [at for at in range(len(_HEADER)) if any(cells[at] for cells in lines)]
    rule = ["--:" if name.lower() in INTERFACES else "---" for name in _HEADER]
    return "".join(
        f"| {' | '.join(cells[at] for at in kept)} |\n" for cells in (_HEADER, rule, *lines)
    )


def cells_of(row: Row) -> list[str]:
    timings = [_cost(getattr(row, interface)) for interface in INTERFACES]
    return [row.given, *timings, "<br>".join(_beside(row, peer) for peer in row.peers)]


def _lines_of(feature: str, rows: Sequence[Row]) -> Iterator[list[str]]:
    for number, row in enumerate(row for row in rows if row.feature == feature):
        yield ["" if number else feature, *cells_of(row)]


def _cost(timing: Timing | None) -> str:
    if timing is None:
        return ""
    if timing.slowest is not None:
        return f"{_milliseconds(timing.seconds)} ms ({_milliseconds(timing.slowest)})"
    seconds = f"{timing.seconds:.{1 if timing.seconds >= 1 else 2}f} s"
    return seconds if timing.megabytes is None else f"{seconds}, {timing.megabytes:,.0f} MB"


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.{0 if seconds >= 0.01 else 1}f}"


def _beside(row: Row, peer: Peer) -> str:
    ratio = peer.timing.seconds / getattr(row, peer.like).seconds
    decimals = 0 if ratio >= 10 else 1 if ratio >= 1 else 2
    return f"{peer.name}: {_cost(peer.timing)}; **{ratio:.{decimals}f}×**"
