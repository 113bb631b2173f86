"""Keeps the web server and the workers running for as long as it is asked to."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from huwic_base.errors import BadInput, HuwicError

# A child that dies sooner than this did not crash: it cannot start.
SHORTEST_LIFE_SECONDS = 5
MAX_FAILED_STARTS = 3


class Child:
    def __init__(self, kind: str, value: str, *, pass_fds: Sequence[int] = ()) -> None:
        self._kind, self._value, self._pass_fds = kind, value, pass_fds
        self._failed_starts = 0
        self._start()

    def _start(self) -> None:
        self._started = time.monotonic()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "huwic_site.processes.child", self._kind, self._value],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,  # only banners; errors go to standard error
            pass_fds=self._pass_fds,
            start_new_session=True,
        )

    def restart_if_dead(self) -> None:
        if self._process.poll() is None:
            return
        self.ask_to_stop()
        self.wait()
        short_lived = time.monotonic() - self._started < SHORTEST_LIFE_SECONDS
        self._failed_starts = self._failed_starts + 1 if short_lived else 0
        if self._failed_starts >= MAX_FAILED_STARTS:
            raise HuwicError(f"The {self._kind} process does not start; its messages are above.")
        self._start()

    def ask_to_stop(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()

    def wait(self) -> None:
        self._process.wait()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)  # the processes that it started


@contextmanager
def children(*, queues: Sequence[str], listener: socket.socket | None) -> Iterator[list[Child]]:
    running = [Child("worker", queue) for queue in queues]
    if listener:
        running.append(Child("web", str(listener.fileno()), pass_fds=[listener.fileno()]))
    try:
        yield running
    finally:
        for child in running:
            child.ask_to_stop()
        for child in running:
            child.wait()


def supervise(running: list[Child], restart_servers: Callable[[], None]) -> None:
    while True:
        time.sleep(1)
        restart_servers()
        for child in running:
            child.restart_if_dead()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise BadInput(
            f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another with --host or --port."
        ) from None
