"""Sending parts of jobs to the workers. Celery is slow to import, so import this on demand."""

from collections.abc import Iterable
from contextlib import suppress

from celery import Celery
from celery.loaders.app import AppLoader
from django.conf import settings
from kombu.connection import Connection
from kombu.exceptions import OperationalError
from redis import RedisError

from huwic_base.jobs.kinds import JobKind
from huwic_base.jobs.models import Part

# Celery puts the working folder on `sys.path` in its Django fix-up, and to import what is named by
# a string. A file there would then replace the library of the same name.
app = Celery("huwic", fixups=[], loader=AppLoader)
app.config_from_object(settings, namespace="CELERY")

_OUTAGE = (OperationalError, RedisError)
_LOWEST_PRIORITY = 9  # With Redis, 0 is the highest and the default.


def task_name(kind: str, phase: str) -> str:
    return f"huwic.{kind}.{phase}"


def send(parts: Iterable[Part]) -> None:
    """Send one task for each part. If the broker is down, a worker sends them once it is back."""
    with suppress(*_OUTAGE), _connect() as connection:
        for part in parts:
            kind = JobKind.registry.get(part.job.kind, JobKind)  # An upgrade may have removed it.
            app.send_task(
                task_name(part.job.kind, part.phase),
                kwargs={"job_id": part.job_id, "part_id": part.pk},
                queue=part.job.queue,
                priority=_LOWEST_PRIORITY if kind.has_low_priority else None,
                connection=connection,
                retry=False,
            )


def is_empty(queue: str) -> bool:
    """False also if the broker is down."""
    with suppress(*_OUTAGE), _connect() as connection:
        return not connection.default_channel.queue_declare(queue).message_count
    return False


def is_reachable() -> bool:
    with suppress(*_OUTAGE), _connect():
        return True
    return False


def _connect() -> Connection:
    """Fails at once if the broker is down, where Celery's own pool would keep trying."""
    connection: Connection = app.connection_for_write()
    connection.ensure_connection(max_retries=0)  # type: ignore[no-untyped-call]
    return connection
