"""What the benchmarks share: timing whole commands, and printing the results."""

import json
import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

# A child's peak memory starts from its parent's, so a small process stands in between.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
seconds = time.perf_counter() - start
measures = f"{seconds} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}"
os.write(int(sys.argv[1]), measures.encode())
sys.exit(os.waitstatus_to_exitcode(status))
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    output: str

    @property
    def result(self) -> Any:
        """What the command printed, as JSON."""
        return json.loads(self.output)


def time_command(*command: object) -> Timing:
    """From the start of the process to its end. A command that fails ends the benchmark."""
    words = [str(word) for word in command]
    with TemporaryFile() as measures:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _MEASURE, str(measures.fileno()), *words],
            pass_fds=[measures.fileno()],
            capture_output=True,
            text=True,
        )
        if done.returncode:
            sys.exit(f"{' '.join(words)[:300]} failed:\n{done.stderr}")
        measures.seek(0)
        seconds, cpu_seconds, peak = map(float, measures.read().split())
    return Timing(seconds, cpu_seconds, peak * _RSS_UNIT / 1e6, done.stdout)


def time_huwic(*arguments: object) -> Timing:
    return time_command(Path(sys.executable).with_name("huwic"), *arguments, "--json")


def time_python(*arguments: object) -> Timing:
    return time_command(sys.executable, *arguments)


def use_home(work: Path) -> None:
    """Have this process and its commands use private servers and a new data folder in `work`."""
    home = work.absolute() / "home"
    if home.exists():
        sys.exit(f"{home} is left from an earlier run. Delete it, or name another folder.")
    work.mkdir(parents=True, exist_ok=True)
    os.environ["HUWIC_HOME"] = str(home)
    for variable in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(variable, None)


def milliseconds(calls: Iterable[Callable[[], object]]) -> tuple[float, float]:
    """The median and the slowest of some calls."""
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), max(times)


def machine() -> str:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{os.cpu_count()} cores, {memory:.0f} GB, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}"
    )


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |")
    print(flush=True)
