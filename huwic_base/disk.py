"""Noticing a full disk, before it stops PostgreSQL if possible, and saying so."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import InterfaceError, OperationalError
from psycopg2 import errors

from huwic_base.errors import DiskFull, HuwicError

RESERVED_BYTES = 50 * 10**6
"""Jobs and uploads leave this much free, so that PostgreSQL can go on storing answers."""


def spare_bytes() -> int:
    """What the data folder's disk can still take, without its reserve."""
    return max(shutil.disk_usage(settings.WORK_FOLDER).free - RESERVED_BYTES, 0)


def is_caused_by_full_disk(error: BaseException | None) -> bool:
    if error is None:
        return False
    if isinstance(error, HuwicError):
        return isinstance(error, DiskFull)
    # PostgreSQL cannot say why it ends when it cannot write its log.
    lost_database = isinstance(error, OperationalError | InterfaceError)
    return (
        isinstance(error, errors.DiskFull)
        # polars has only the system's words, and not its number.
        or any(os.strerror(number) in str(error) for number in (errno.ENOSPC, errno.EDQUOT))
        or (lost_database and not spare_bytes())
        or is_caused_by_full_disk(error.__context__)
    )


@contextmanager
def reporting_full_disk() -> Iterator[None]:
    """Raise `DiskFull` in place of whatever a library makes of a full disk."""
    try:
        yield
    except Exception as error:
        if is_caused_by_full_disk(error):
            raise DiskFull from error
        raise
