"""Starting and ending jobs."""

import shutil
from typing import Any

from django.db import transaction
from django.db.models.functions import Now
from django.utils import translation

from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.jobs.kinds import JobKind, Json
from huwic_base.jobs.models import ACTIVE, Job, Phase, State


@transaction.atomic
def enqueue(
    kind: str,
    *,
    title: str,
    subject: str = "",
    user: User | None,
    arguments: Json,
    upload: str = "",
) -> Job:
    """Add a job. The named upload, if any, is deleted when the job ends.

    Mark the title with `gettext_noop`. The subject takes the place of `{name}` in it.
    """
    job = Job.objects.create(
        kind=kind,
        queue=JobKind.registry[kind].queue,
        untranslated_title=title,
        subject=subject,
        user=user,
        arguments=arguments,
        upload=upload,
        language=translation.get_language(),
    )
    job.parts.create(phase=Phase.PLAN)
    wake_after_commit(job, parts=1)
    return job


def wake_after_commit(job: Job, *, parts: int) -> None:
    def wake() -> None:
        if not job.foreground:
            from huwic_base.jobs.broker import wake_workers

            wake_workers(job.queue, parts)

    transaction.on_commit(wake)


def cancel(job: Job) -> None:
    """Stop a job, unless it has ended already. Its running parts notice within a second."""
    end(job, State.CANCELLED)


@transaction.atomic
def end(job: Job, state: State, **fields: Any) -> None:
    ended = Job.objects.filter(pk=job.pk, state__in=ACTIVE).update(
        state=state, ended_at=Now(), **fields
    )
    if ended:
        job.parts.filter(state__in=ACTIVE).update(state=State.CANCELLED)
        transaction.on_commit(lambda: delete_files(job))
    job.refresh_from_db()


def delete_files(job: Job) -> None:
    shutil.rmtree(job.folder, ignore_errors=True)
    if job.upload:
        uploads.discard(job.upload)
