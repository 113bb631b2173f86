"""Starting and ending jobs."""

import shutil
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models.functions import Now
from django.utils import translation

from huwic_base import uploads
from huwic_base.accounts import audit
from huwic_base.accounts.models import User
from huwic_base.jobs import storing
from huwic_base.jobs.kinds import JobKind, Json
from huwic_base.jobs.models import ACTIVE, Job, JobState, Part, Phase
from huwic_base.models import Named


@transaction.atomic
def enqueue(
    kind: str,
    *,
    title: str,
    subject: str = "",
    user: User | None,
    arguments: Json,
    uses: Iterable[Named | None] = (),
    upload: str = "",
) -> Job:
    """Add a job. The named upload, if any, is deleted when the job ends.

    Mark the title with `gettext_noop`. The subject takes the place of `{name}` in it.
    What the job `uses` cannot be deleted until it ends, so `arguments` can give it by name.
    """
    used = list(filter(None, uses))
    for thing in used:
        thing.lock_identity(shared=True)
        thing.refresh_from_db(fields=["name"])  # raises if it has just been deleted
    job = Job.objects.create(
        kind=kind,
        queue=JobKind.registry[kind].queue,
        untranslated_title=title,
        subject=subject,
        user=user,
        arguments=arguments,
        uses=[thing.identity for thing in used],
        upload=upload,
        language=translation.get_language(),
    )
    add_parts(job, Phase.PLAN, [{}])
    audit.note_job(job)
    return job


def add_parts(job: Job, phase: Phase, descriptions: list[Json]) -> None:
    parts = [Part(job=job, phase=phase, description=each) for each in descriptions]
    send_after_commit(job, Part.objects.bulk_create(parts))


def send_after_commit(job: Job, parts: list[Part]) -> None:
    def send() -> None:
        if not job.foreground:  # known only now: a command sets this after enqueuing
            from huwic_base.jobs import broker

            broker.send(parts)

    transaction.on_commit(send)


def cancel(job: Job) -> None:
    """Stop a job, unless it has ended already. Its running parts notice within a second."""
    end(job, JobState.CANCELLED)


@transaction.atomic
def end(job: Job, state: JobState, **fields: Any) -> None:
    ended = Job.objects.filter(pk=job.pk, state__in=ACTIVE).update(
        state=state, ended_at=Now(), **fields
    )
    if ended:
        job.parts.filter(state__in=ACTIVE).update(state=JobState.CANCELLED)
        transaction.on_commit(lambda: delete_files(job))
    job.refresh_from_db()


def delete_files(job: Job) -> None:
    storing.delete_uncommitted(job)
    shutil.rmtree(job.folder, ignore_errors=True)
    if job.upload:
        uploads.discard(job.upload)
