"""A request waits only briefly for a lock, or a long job would soon hold every web thread."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

MAX_WAIT = "1s"


def limit_lock_waits(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    """For each connection of the web server. Jobs and commands wait as long as it takes."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT set_config('lock_timeout', %s, false)", [MAX_WAIT])
