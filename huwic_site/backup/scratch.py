"""The working folder of a backup or restore, and clearing up after one, however it ended."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from django.conf import settings

from huwic_site.backup import database
from huwic_site.servers.locks import locked


class StoreChange(msgspec.Struct):
    """The stored folders that a restore brings and supersedes. One of the two lists must go."""

    before: database.Identity
    added: list[str]
    superseded: list[str]


class Journal(msgspec.Struct):
    """What is about to be written outside the working folder."""

    draft: str = ""
    store_change: StoreChange | None = None

    def write(self) -> None:
        _journal_file().write_bytes(msgspec.json.encode(self))


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder, for one backup or restore at a time."""
    with locked(_lock_file()):
        _clear()
        _folder().mkdir(exist_ok=True)
        try:
            yield _folder()
        finally:
            _clear()


def clear_leftovers() -> None:
    """Clear up after a backup or restore that was killed. One that is running is left alone."""
    if _folder().exists() or _journal_file().exists():
        with suppress(BlockingIOError), locked(_lock_file(), wait=False):
            _clear()


def _clear() -> None:
    # This comes first: without its script, a psql that outlived its restore cannot begin.
    shutil.rmtree(_folder(), ignore_errors=True)
    # Where the journal is missing or cut short, nothing was written after it.
    with suppress(FileNotFoundError, msgspec.DecodeError):
        journal = msgspec.json.decode(_journal_file().read_bytes(), type=Journal)
        if journal.draft:
            with suppress(OSError):  # it was renamed, or its disk is not there any more
                Path(journal.draft).unlink()
        for folder in _unused_folders(journal.store_change) if journal.store_change else []:
            shutil.rmtree(settings.STORE_FOLDER / folder, ignore_errors=True)
    _journal_file().unlink(missing_ok=True)


def _unused_folders(change: StoreChange) -> list[str]:
    now = database.identity()
    if now.database != change.before.database:
        return []  # another database cannot tell how the restore ended
    return change.added if now.tables == change.before.tables else change.superseded


def _folder() -> Path:
    return settings.WORK_FOLDER / "backup"


def _journal_file() -> Path:
    return _folder().with_suffix(".json")


def _lock_file() -> Path:
    return _folder().with_suffix(".lock")
