"""Doing a job in the calling process, as commands do."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import connection, transaction

from huwic_base.errors import HuwicError
from huwic_base.jobs import runner, services
from huwic_base.jobs.kinds import Json
from huwic_base.jobs.models import Job, Phase, State


@transaction.atomic
def adopt(start: Callable[[], Job]) -> Job:
    """Enqueue a job that no worker will see."""
    job = start()
    job.foreground = True
    job.save(update_fields=["foreground"])
    return job


def run(job: Job) -> Json:
    with ThreadPoolExecutor(runner.PARTS_AT_ONCE) as pool:
        try:
            _drain_with(pool, job)
        except BaseException:
            services.cancel(job)  # which also ends the other threads
            raise
    job.refresh_from_db()
    if job.state != State.DONE:
        raise HuwicError(job.error or "The job was cancelled.")
    return dict(job.result)


def _drain_with(pool: ThreadPoolExecutor, job: Job) -> None:
    def help_out() -> None:
        try:
            runner.drain(job.parts.filter(phase=Phase.WORK))
        finally:
            connection.close()

    helpers: list[Future[None]] = []
    while part := runner.claim(job.parts.all()):
        if part.phase == Phase.WORK and not helpers:
            helpers = [pool.submit(help_out) for _ in range(runner.PARTS_AT_ONCE - 1)]
        runner.perform(part)
    for helper in helpers:
        helper.result()
    runner.drain(job.parts.all())
