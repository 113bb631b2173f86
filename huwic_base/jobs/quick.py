"""Work that grows with its subject: done at once while that is small, and otherwise as a job."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import transaction

from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.jobs.kinds import JobKind, Json, Outcome, Step
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import check_name_is_not_held, enqueue
from huwic_base.progress import Progress


@dataclass(frozen=True)
class Done:
    """Work that was quick enough to need no job."""

    outcome: Outcome
    log: list[str]


class _Log(Progress):
    def __init__(self) -> None:
        self.lines: list[str] = []

    def log(self, message: str) -> None:
        self.lines.append(message)


def do_or_enqueue(
    kind: str, *, is_quick: bool, user: User | None, arguments: Json, upload: str = "", **job: Any
) -> Job | Done:
    """As `enqueue`, but quick work is done here: it needs no worker, and raises its own errors.

    The kind must do all of its work in `finish`, and keep no folder.
    """
    if not is_quick:
        return enqueue(kind, user=user, arguments=arguments, upload=upload, **job)
    log = _Log()
    with TemporaryDirectory(dir=settings.WORK_FOLDER) as folder, transaction.atomic():
        check_name_is_not_held(kind, arguments, user)
        step = Step(arguments, user.pk if user else None, Path(folder), log)
        outcome = JobKind.registry[kind]().finish(step, [])
    uploads.discard(upload)
    return Done(outcome, log.lines)
