"""Doing a job in the calling process, as commands do."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from django.db import connection, transaction

from huwic_base.errors import HuwicError
from huwic_base.jobs import runner, services
from huwic_base.jobs.kinds import Json
from huwic_base.jobs.models import Job, JobState, Phase
from huwic_base.jobs.quick import Done

_Work = TypeVar("_Work", bound=Job | Done)


@transaction.atomic
def enqueue_for_command(start: Callable[[], _Work]) -> _Work:
    """Call `start`, and mark the job that it enqueues so that workers leave it alone."""
    work = start()
    if isinstance(work, Job):
        work.foreground = True
        work.save(update_fields=["foreground"])
    return work


def run(job: Job) -> Json:
    with ExitStack() as stack:
        stack.callback(services.delete_files, job)  # even if the database has failed
        pool = stack.enter_context(ThreadPoolExecutor(runner.PARTS_AT_ONCE))
        try:
            _do_parts(pool, job)
        except BaseException:
            services.cancel(job)  # which also ends the other threads
            raise
    job.refresh_from_db()
    if job.state != JobState.DONE:
        raise HuwicError(job.error or "The job was cancelled.")
    return dict(job.result)


def _do_parts(pool: ThreadPoolExecutor, job: Job) -> None:
    """Do the plan and the finish in this thread, and share the other parts with the pool."""
    work = job.parts.filter(phase=Phase.WORK)

    def do_work_parts() -> None:
        try:
            runner.drain(work)
        finally:
            connection.close()

    runner.drain(job.parts.filter(phase=Phase.PLAN))
    spare = runner.PARTS_AT_ONCE - 1 if work.exists() else 0
    threads = [pool.submit(do_work_parts) for _ in range(spare)]
    runner.drain(work)
    for thread in threads:
        thread.result()
    runner.drain(job.parts.all())
