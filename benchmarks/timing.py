"""How time and memory are measured: of a whole process, of a server's work, and of requests."""

import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from typing import Any

import psutil

HUWIC = Path(sys.executable).with_name("huwic")
CHECKOUT = Path(__file__).parents[1]
PATIENCE_SECONDS = 420
"""Whatever takes longer has failed, so that a run never hangs."""

# A child's peak memory starts from its parent's, so a small process stands in between.
_MEASURE = """
import os, signal, sys, time
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[3], sys.argv[3:], os.environ)
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.alarm(int(sys.argv[2]))
_, status, usage = os.wait4(child, 0)
seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
os.write(int(sys.argv[1]), f"{seconds} {cpu_seconds} {usage.ru_maxrss}".encode())
sys.exit(os.waitstatus_to_exitcode(status))
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
_SAMPLING_SECONDS = 0.05


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float | None = None
    slowest: float | None = None
    """Of repeated requests, whose median is `seconds`."""
    result: Any = None
    cpu_seconds: float = 0
    """Of a whole process, on all cores together."""

    def by_cpu(self) -> "Timing":
        """For comparing how much work was done, however many threads shared it."""
        return replace(self, seconds=self.cpu_seconds)

    def scaled(self, factor: float) -> "Timing":
        """For a whole job, of which this was a part. Its memory and result do not scale."""
        return self if factor == 1 else Timing(self.seconds * factor)


def time_process(*command: object, prints_json: bool = True) -> Timing:
    """From the start of the process to its end."""
    words = list(map(str, command))
    with TemporaryFile() as measures:
        measuring = [sys.executable, "-S", "-c", _MEASURE, str(measures.fileno())]
        done = subprocess.run(
            [*measuring, str(PATIENCE_SECONDS), *words],
            pass_fds=[measures.fileno()],
            capture_output=True,
            cwd=CHECKOUT,
        )
        if done.returncode:
            raise RuntimeError(f"{' '.join(words)[:300]} failed:\n{done.stderr.decode()}")
        measures.seek(0)
        seconds, cpu_seconds, peak = map(float, measures.read().split())
    result = json.loads(done.stdout) if prints_json else done.stdout
    return Timing(seconds, peak * _RSS_UNIT / 1e6, result=result, cpu_seconds=cpu_seconds)


def command(*arguments: object) -> Timing:
    return time_process(HUWIC, *arguments, "--json")


def printing_command(*arguments: object) -> Timing:
    """One whose output is a file's content."""
    return time_process(HUWIC, *arguments, prints_json=False)


def script(function: Callable[..., object], *arguments: object) -> Timing:
    """A function in a new Python process, imports included. It is given strings."""
    call = f"{function.__name__}(*sys.argv[1:])"
    program = f"import json, sys; from {function.__module__} import *; print(json.dumps({call}))"
    return time_process(sys.executable, "-c", program, *arguments)


def time_call(action: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    result = action()
    return Timing(time.perf_counter() - start, result=result)


def summary(seconds: Iterable[float]) -> Timing:
    times = list(seconds)
    return Timing(statistics.median(times), slowest=max(times))


def total(timings: Iterable[Timing]) -> Timing:
    """Of things that were done one after another."""
    seconds, peaks = zip(*((each.seconds, each.megabytes) for each in timings), strict=True)
    return Timing(sum(seconds), max(peaks))


def time_each(actions: Iterable[Callable[[], object]]) -> Timing:
    return summary(time_call(action).seconds for action in actions)


def time_server(server: psutil.Process, action: Callable[[], object]) -> Timing:
    """The memory is the peak of whichever of the server's processes worked most meanwhile."""
    done = Event()
    with ThreadPoolExecutor(1) as pool:
        peak = pool.submit(_peak_of_busiest, server, done)
        try:
            timing = time_call(action)
        finally:
            done.set()
    return replace(timing, megabytes=peak.result() / 1e6)


def _peak_of_busiest(server: psutil.Process, done: Event) -> int:
    processes = [server, *server.children(recursive=True)]
    samples: dict[int, list[tuple[float, int]]] = defaultdict(list)
    is_last = False
    while True:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                sample = process.cpu_times().user, process.memory_info().rss
                samples[process.pid].append(sample)
        if is_last:
            break
        is_last = done.wait(_SAMPLING_SECONDS)
    busiest = max(samples.values(), key=lambda own: own[-1][0] - own[0][0])
    return max(memory for _cpu, memory in busiest)
