"""A web server or a worker, as `huwic up` starts them: `python -m huwic_site.child KIND VALUE`."""

import os
import signal
import sys
import threading
import time
import warnings

import django

GRACE_SECONDS = 3


def _end_with_parent() -> None:
    """Standard input closes when the parent wants us gone, and also when it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)  # an unfinished part of a job is taken up again later


def main(kind: str, value: str) -> None:
    django.setup()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if kind == "web":
        from huwic_site.web_server import WebServer

        WebServer(f"fd://{value}").run()
    else:
        from huwic_site.celery import app

        # Celery's warning is about pickled messages, and only JSON is accepted.
        warnings.filterwarnings("ignore", "You're running the worker with superuser")
        app.worker_main(worker_arguments(value))


def worker_arguments(queue: str) -> list[str]:
    return [
        "--quiet",
        "worker",
        f"--queues={queue}",
        f"--hostname={queue}-{os.getpid()}@%h",
        f"--concurrency={min(os.cpu_count() or 1, 4)}",
        "--loglevel=ERROR",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    ]


if __name__ == "__main__":
    main(*sys.argv[1:])
