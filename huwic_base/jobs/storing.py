"""Moving an attempt's folders into the store, and out again if its rows were never committed."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from huwic_base.jobs.models import Job, JobState, Part


def move_into_store(part: Part, folders: Mapping[str, Path]) -> None:
    """Each leaves a link behind first, since the commit may fail or the process die before it."""
    for key, folder in folders.items():
        target = settings.STORE_FOLDER / key
        target.parent.mkdir(exist_ok=True)
        link = part.job.folder / f"{part.folder.name}.{target.name}.stored"
        link.symlink_to(key)
        folder.rename(target)


def delete_uncommitted(job: Job) -> None:
    """Of a job that has ended. Only the database knows whether a commit went through."""
    if not (links := list(job.folder.glob("*.stored"))):
        return
    committed = {part.folder.name for part in job.parts.filter(state=JobState.DONE)}
    for link in links:
        attempt, _dot, _rest = link.name.partition(".")
        if attempt not in committed:
            with suppress(FileNotFoundError):  # another process is cleaning up too
                shutil.rmtree(settings.STORE_FOLDER / link.readlink())
