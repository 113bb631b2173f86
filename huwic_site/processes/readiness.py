"""Waiting until the application can be used."""

import json
import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

from huwic_base.errors import HuwicError
from huwic_base.jobs.queues import Queue
from huwic_base.jobs.selectors import served_queues
from huwic_site.processes.supervisor import Child

READY_SECONDS = 120


def wait_until_ready(listener: socket.socket, running: list[Child]) -> None:
    deadline = time.monotonic() + READY_SECONDS
    while not (served_queues() >= set(Queue) and _is_ready(listener)):
        if time.monotonic() > deadline:
            raise HuwicError(f"The application did not become ready in {READY_SECONDS} seconds.")
        for child in running:
            child.restart_if_dead()
        time.sleep(0.1)


def _is_ready(listener: socket.socket) -> bool:
    """A full disk does not stop the start: the pages are where an admin deletes things."""
    host, port = listener.getsockname()[:2]
    with (
        suppress(OSError, ValueError),
        closing(HTTPConnection(host, port, timeout=5)) as connection,
    ):
        connection.request("GET", "/healthz", headers={"Host": "localhost"})
        checks = json.load(connection.getresponse())
        return all(passed for name, passed in checks.items() if name != "disk")
    return False
