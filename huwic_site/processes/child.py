"""A web server or a worker, as the supervisor starts them: `python -m MODULE KIND VALUE`."""

import os
import signal
import sys
from threading import Thread
from typing import Protocol

import django

from huwic_site.tuning import tune_process

GRACE_SECONDS = 3


class Service(Protocol):
    """The web server or a worker."""

    def run(self) -> None: ...

    def prepare_to_stop(self, seconds: float) -> None:
        """Give the work that is under way this long to finish."""


def _service(kind: str, value: str) -> Service:
    if kind == "web":
        from huwic_site.processes.web_server import WebServer

        return WebServer(f"fd://{value}")
    from huwic_site.processes.queue_worker import QueueWorker

    return QueueWorker(value)


def _end_with_parent(service: Service) -> None:
    """Standard input closes when the parent asks us to stop, and also when it is killed."""
    os.read(sys.stdin.fileno(), 1)
    stopping = Thread(target=service.prepare_to_stop, args=[GRACE_SECONDS], daemon=True)
    stopping.start()
    stopping.join(GRACE_SECONDS + 1)  # a database that does not answer must not hold us
    os.killpg(0, signal.SIGKILL)  # an unfinished part of a job is taken up again later


def main(kind: str, value: str) -> None:
    tune_process()
    django.setup()
    service = _service(kind, value)
    Thread(target=_end_with_parent, args=[service], daemon=True).start()
    service.run()


if __name__ == "__main__":
    main(*sys.argv[1:])
