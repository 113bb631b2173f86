"""Celery, configured for this application."""

import os
import shutil
import socket
import warnings
from multiprocessing.util import get_temp_dir

from celery.fixups.django import DjangoWorkerFixup

from huwic_base.jobs import worker
from huwic_base.jobs.broker import app
from huwic_base.jobs.runner import PARTS_AT_ONCE


class QueueWorker:
    def __init__(self, queue: str) -> None:
        self._queue = queue
        self._name = f"{queue}-{os.getpid()}@{socket.gethostname()}"

    def run(self) -> None:
        # Celery's warning is about pickled messages, and only JSON is accepted.
        warnings.filterwarnings("ignore", "You're running the worker with superuser")
        # Closes database connections after forks and tasks, for as long as it is referred to.
        self._django_fixup = DjangoWorkerFixup(app).install()
        worker.register_tasks()
        app.steps["worker"].add(worker.UpkeepTimer)
        app.worker_main(
            [
                "--quiet",
                "worker",
                f"--queues={self._queue}",
                f"--hostname={self._name}",
                f"--concurrency={PARTS_AT_ONCE}",
                "--loglevel=ERROR",
                "--without-gossip",
                "--without-mingle",
            ]
        )

    def prepare_to_stop(self, seconds: float) -> None:
        """Get ready to be killed. Celery's own shutdown takes seconds, even when it is idle."""
        worker.wait_for_running_jobs(self._queue, seconds)
        shutil.rmtree(get_temp_dir(), ignore_errors=True)  # a killed pool leaves this folder
        worker.sign_off(self._name)
