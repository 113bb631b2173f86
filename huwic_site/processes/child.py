"""A web server or a worker, as the supervisor starts them: `python -m MODULE KIND VALUE`."""

import os
import signal
import sys
from threading import Thread
from typing import Protocol

import django

from huwic_site.garbage import collect_rarely

GRACE_SECONDS = 3


class Server(Protocol):
    def run(self) -> None: ...

    def wind_down(self, seconds: float) -> None:
        """Give the work that is under way this long to finish."""


def _server(kind: str, value: str) -> Server:
    if kind == "web":
        from huwic_site.processes.web_server import WebServer

        return WebServer(f"fd://{value}")
    from huwic_site.processes.queue_worker import QueueWorker

    return QueueWorker(value)


def _end_with_parent(server: Server) -> None:
    """Standard input closes when the parent wants us gone, and also when it is killed."""
    os.read(sys.stdin.fileno(), 1)
    winding_down = Thread(target=server.wind_down, args=[GRACE_SECONDS], daemon=True)
    winding_down.start()
    winding_down.join(GRACE_SECONDS + 1)  # a database that does not answer must not hold us
    os.killpg(0, signal.SIGKILL)  # an unfinished part of a job is taken up again later


def main(kind: str, value: str) -> None:
    collect_rarely()
    django.setup()
    server = _server(kind, value)
    Thread(target=_end_with_parent, args=[server], daemon=True).start()
    server.run()


if __name__ == "__main__":
    main(*sys.argv[1:])
