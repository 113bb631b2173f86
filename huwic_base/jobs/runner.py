"""Claiming a part of a job and doing it. Commands and workers both use this."""

import logging
import os
import shutil
import socket
from contextlib import ExitStack
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import translation
from django.utils.translation import gettext as _

from huwic_base.disk import reporting_full_disk
from huwic_base.errors import Cancelled, HuwicError
from huwic_base.jobs import services, storing
from huwic_base.jobs.heartbeat import Heartbeat
from huwic_base.jobs.kinds import JobKind, Output, Step
from huwic_base.jobs.models import ACTIVE, Job, JobState, Part, Phase
from huwic_base.models import storable
from huwic_base.races import explained

logger = logging.getLogger(__name__)

# Each part holds its own memory, so more of them would cost more than they gain.
PARTS_AT_ONCE = min(os.cpu_count() or 1, 4)


def drain(parts: QuerySet[Part]) -> None:
    """Do these parts one by one, until none of them is waiting."""
    while part := claim(parts):
        perform(part)


def claim(parts: QuerySet[Part]) -> Part | None:
    """Take the oldest waiting part. However many ask at once, each part goes to one."""
    with transaction.atomic():
        waiting = parts.filter(state=JobState.WAITING).select_related("job")
        part = waiting.select_for_update(skip_locked=True, of=["self"]).first()
        if part is None:
            return None
        Part.objects.filter(pk=part.pk).update(
            state=JobState.RUNNING,
            attempt=F("attempt") + 1,
            worker=f"{socket.gethostname()}:{os.getpid()}",
            heartbeat_at=Now(),
        )
    part.attempt += 1
    Job.objects.filter(pk=part.job_id, state=JobState.WAITING).update(state=JobState.RUNNING)
    return part


def perform(part: Part) -> None:
    job, heartbeat = part.job, Heartbeat(part)
    with translation.override(job.language):
        try:
            with reporting_full_disk():
                _attempt(part, heartbeat)
        except Cancelled:
            shutil.rmtree(part.folder, ignore_errors=True)
        except (OperationalError, InterfaceError):
            raise  # nothing can be recorded now; the part is tried again once found silent
        except Exception as error:
            shutil.rmtree(part.folder, ignore_errors=True)  # makes room to record the failure
            _fail(part, heartbeat, explained(error))
    if not Job.objects.filter(pk=job.pk, state__in=ACTIVE).exists():
        services.delete_files(job)  # this part may have gone on writing after the end


def _attempt(part: Part, heartbeat: Heartbeat) -> None:
    job = part.job
    part.folder.mkdir(parents=True, exist_ok=True)
    step = Step(job.arguments, job.user_id, part.folder, heartbeat)
    kind = JobKind.registry[job.kind]()
    with ExitStack() as until_committed:
        with heartbeat:
            if part.phase == Phase.FINISH:
                until_committed.enter_context(kind.around_finish(step))
            until_committed.enter_context(transaction.atomic())
            returned = _call(kind, part, step)
        result = returned if part.phase == Phase.WORK else {}
        if not _record_end(part, JobState.DONE, result=result, **heartbeat.fields()):
            raise Cancelled
        _start_next_phase(part, returned)
        storing.move_into_store(part, step.kept)


def _call(kind: JobKind, part: Part, step: Step) -> Any:
    if part.phase == Phase.PLAN:
        return kind.plan(step)
    if part.phase == Phase.WORK:
        return kind.work(step, part.description)
    worked = part.job.parts.filter(phase=Phase.WORK)
    return kind.finish(step, [Output(each.result, each.folder) for each in worked])


def _record_end(part: Part, state: JobState, **fields: Any) -> bool:
    """False if the attempt was cancelled or given up for dead.

    Locking the job makes its parts end one at a time, so exactly one of them adds the finish.
    """
    Job.objects.select_for_update(no_key=True).get(pk=part.job_id)
    return bool(part.current_attempt().update(state=state, **fields))


def _start_next_phase(part: Part, returned: Any) -> None:
    job = part.job
    if part.phase == Phase.FINISH:
        services.end(job, JobState.DONE, **returned.job_fields())
    elif part.phase == Phase.PLAN and returned:
        services.add_parts(job, Phase.WORK, returned)
    elif not job.parts.exclude(state=JobState.DONE).exists():
        services.add_parts(job, Phase.FINISH, [{}])


@transaction.atomic
def _fail(part: Part, heartbeat: Heartbeat, error: Exception) -> None:
    if not _record_end(part, JobState.FAILED, **heartbeat.fields()):
        return
    if isinstance(error, HuwicError | OSError):
        message = str(error)
    else:
        logger.error("%s failed", part, exc_info=error)
        message = _("This is a fault in the program, not in your input: {error}").format(
            error=repr(error)
        )
    services.end(part.job, JobState.FAILED, error=storable(message))
