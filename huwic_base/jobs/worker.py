"""What a Celery worker runs: a task for each part of a job, and a timer for recovery."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from celery import bootsteps
from django.db import Error, connection
from django.db.models.functions import Now

from huwic_base.errors import HuwicError
from huwic_base.jobs import broker, runner, upkeep
from huwic_base.jobs.kinds import JobKind
from huwic_base.jobs.models import Job, JobState, Part, Phase, Worker

logger = logging.getLogger(__name__)

TICK_SECONDS = 2
CLEAN_UP_SECONDS = 300


def register_tasks() -> None:
    """Give each phase of each kind of job a task name, by which Celery shows and limits it."""
    for kind in JobKind.registry:
        for phase in Phase:
            broker.app.task(do_part, name=broker.task_name(kind, phase), throws=(HuwicError,))


def do_part(job_id: int, part_id: int) -> str:
    """Do a part if its row is still waiting. The result or error is for Celery's monitors."""
    part = runner.claim(Part.objects.filter(pk=part_id, job=job_id, job__foreground=False))
    if part is None:
        return "skipped"
    runner.perform(part)
    part.refresh_from_db(fields=["state"])
    if part.state == JobState.FAILED:
        raise HuwicError(part.job.error)
    return part.state


def resend_lost_parts(queue: str) -> None:
    """A part that is still waiting when its queue is empty has lost its message."""
    overdue = Part.objects.select_related("job").filter(
        state=JobState.WAITING,
        job__queue=queue,
        job__foreground=False,
        heartbeat_at__lt=Now() - timedelta(seconds=TICK_SECONDS),  # a newer one is on its way
    )
    if overdue.exists() and broker.is_empty(queue):
        # Celery drops the message of an unknown kind. Attempting the part fails its job.
        runner.drain(overdue.exclude(job__kind__in=JobKind.registry))
        broker.send(overdue)


@contextmanager
def _logging_database_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.error("The database cannot be reached: %s", error)
        connection.close()


class UpkeepTimer(bootsteps.StartStopStep):  # type: ignore[misc]
    requires = {"celery.worker.components:Timer", "celery.worker.components:Pool"}

    def start(self, worker: Any) -> None:
        self._name = worker.hostname
        (self._queue,) = worker.app.amqp.queues.consume_from
        clean_up = _logging_database_errors()(upkeep.delete_leftovers)
        for seconds, chore in ((TICK_SECONDS, self._tick), (CLEAN_UP_SECONDS, clean_up)):
            chore()
            worker.timer.call_repeatedly(seconds, chore)

    def stop(self, worker: Any) -> None:
        sign_off(worker.hostname)

    @_logging_database_errors()
    def _tick(self) -> None:
        alive = {"queue": self._queue, "heartbeat_at": Now()}
        Worker.objects.update_or_create(name=self._name, defaults=alive)
        resend_lost_parts(self._queue)
        upkeep.recover_silent_parts()
        upkeep.do_chores(self._queue)


@_logging_database_errors()
def wait_for_running_jobs(queue: str, seconds: float) -> None:
    running = Job.objects.filter(queue=queue, state=JobState.RUNNING, foreground=False)
    deadline = time.monotonic() + seconds
    while running.exists() and time.monotonic() < deadline:
        time.sleep(0.05)


@_logging_database_errors()
def sign_off(name: str) -> None:
    Worker.objects.filter(name=name).delete()
