"""File locks, which the system releases however their holder dies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def locked(path: Path, *, shared: bool = False, wait: bool = True) -> Iterator[IO[str]]:
    """Without `wait`, raises `BlockingIOError` if another process holds the lock."""
    kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    with path.open("a") as file:
        fcntl.flock(file, kind if wait else kind | fcntl.LOCK_NB)
        yield file


def is_locked(path: Path) -> bool:
    with suppress(BlockingIOError), locked(path, wait=False):
        return False
    return True
