"""Starting, with packages and servers installed already."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial

from benchmarks.installation import huwic_up, use_home
from benchmarks.peers import label_studio
from benchmarks.rows import Peer, Row, Trial
from benchmarks.timing import Timing, command, printing_command

LATER_STARTS = 3

Start = Callable[[], AbstractContextManager[object]]


def measure(trial: Trial) -> Iterator[Row]:
    use_home(trial.folder / "home")
    ours, theirs = _first_and_later(partial(huwic_up, "--demo")), None
    yield Row("`huwic --version`", "", command=printing_command("--version"))
    yield Row("`huwic corpus list`", "Servers stopped", command=command("corpus", "list"))
    with huwic_up():
        yield Row("`huwic corpus list`", "Servers running", command=command("corpus", "list"))
        if trial.label_studio:
            environment = label_studio.environment_in(trial.folder)
            start = partial(label_studio.label_studio, trial.label_studio, environment)
            theirs = _first_and_later(start)
    for at, given in enumerate(("The first time", "Later")):
        peers = [Peer(label_studio.NAME, theirs[at])] if theirs else []
        yield Row("`huwic up --demo`", given, command=ours[at], peers=peers)


def _first_and_later(start: Start) -> tuple[Timing, Timing]:
    first, *later = (_seconds_until_ready(start) for _ in range(1 + LATER_STARTS))
    return Timing(first), Timing(statistics.median(later))


def _seconds_until_ready(start: Start) -> float:
    began = time.perf_counter()
    with start():
        return time.perf_counter() - began
