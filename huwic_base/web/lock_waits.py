"""A request waits only briefly for a lock, or a long job would soon hold every web thread."""

from logging import LogRecord
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from huwic_base.errors import Busy

MAX_WAIT = "1s"


def limit_lock_waits(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    """For each connection of the web server. Jobs and commands wait as long as it takes."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('lock_timeout', %s, false)", [MAX_WAIT])


def is_worth_logging(record: LogRecord) -> bool:
    """Django logs every 5xx as an error, but asking somebody to try again is none."""
    return getattr(record, "status_code", None) != Busy.status
