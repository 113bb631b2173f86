"""A Celery worker's one task, and the timer that lets the rows be the truth."""

import logging
from collections.abc import Callable
from typing import Any

from celery import bootsteps
from celery.worker import state as worker_state
from django.db import Error, connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from huwic_base.jobs import broker, runner, upkeep
from huwic_base.jobs.models import Part, State, Worker

logger = logging.getLogger(__name__)

TICK_SECONDS = 2
SWEEP_SECONDS = 300


def parts_of(queue: str) -> QuerySet[Part]:
    return Part.objects.filter(job__queue=queue, job__foreground=False)


@broker.app.task(name=broker.DRAIN_TASK)  # type: ignore[untyped-decorator]
def drain(queue: str) -> None:
    runner.drain(parts_of(queue))


class Upkeep(bootsteps.StartStopStep):  # type: ignore[misc]
    requires = {"celery.worker.components:Timer", "celery.worker.components:Pool"}

    def start(self, worker: Any) -> None:
        self._name, self._slots = worker.hostname, worker.concurrency
        (self._queue,) = worker.app.amqp.queues.consume_from
        for seconds, chore in (
            (TICK_SECONDS, self._tick),
            (SWEEP_SECONDS, upkeep.delete_leftovers),
        ):
            _surviving_outages(chore)
            worker.timer.call_repeatedly(seconds, _surviving_outages, (chore,))

    def stop(self, worker: Any) -> None:
        sign_off(worker.hostname)

    def _tick(self) -> None:
        alive = {"queue": self._queue, "heartbeat_at": Now()}
        Worker.objects.update_or_create(name=self._name, defaults=alive)
        upkeep.recover_silent_parts()
        idle = self._slots - len(worker_state.active_requests)
        if idle > 0 and parts_of(self._queue).filter(state=State.WAITING).exists():
            broker.wake_workers(self._queue, idle)


def sign_off(name: str) -> None:
    _surviving_outages(Worker.objects.filter(name=name).delete)


def _surviving_outages(chore: Callable[[], object]) -> None:
    try:
        chore()
    except Error as error:
        logger.error("The database cannot be reached: %s", error)
        connection.close()
