"""Starting and ending jobs."""

import shutil
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models.functions import Now
from django.utils import translation
from django.utils.translation import gettext as _

from huwic_base.accounts import audit
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput
from huwic_base.jobs import restarting, storing
from huwic_base.jobs.kinds import JobKind, Json
from huwic_base.jobs.models import ACTIVE, UNSUCCESSFUL, Job, JobState, Part, Phase
from huwic_base.models import Named, lock_until_commit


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
    """Add a job. The named upload, if any, is deleted when no job or form needs it.

    Mark the title with `gettext_noop`. The subject takes the place of `{name}` in it.
    What the job `uses` cannot be deleted until it ends, so `arguments` can give it by name.
    """
    check_name_is_not_held(kind, arguments, user)
    used = list(filter(None, uses))
    for thing in used:
        thing.lock_identity(shared=True)
        thing.refresh_from_db(fields=["name"])  # raises if it has just been deleted
    job = Job(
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
    restarting.remember_form(job)
    job.save()
    add_parts(job, Phase.PLAN, [{}])
    audit.note_job(job)
    return job


def check_name_is_not_held(kind: str, arguments: Json, user: User | None) -> None:
    """Refuse to make a thing under a name that a job under way is going to give to another."""
    if (model := JobKind.registry[kind].makes) is None:
        return
    name = arguments["name"]
    lock_until_commit(f"{model._meta.label_lower} named {name}")
    kinds = [each.name for each in JobKind.registry.values() if each.makes is model]
    holders = Job.objects.filter(state__in=ACTIVE, kind__in=kinds, arguments__name=name)
    if user is None:  # a command that was killed can be repeated at once
        holders = holders.filter(foreground=False)
    if holder := holders.first():
        message = _("The name “{name}” is held by a job under way: {title}. Choose a new one.")
        raise BadInput(message.format(name=name, title=holder.title), field="name")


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
    can_restart = job.has_form and Job.objects.filter(pk=job.pk, state__in=UNSUCCESSFUL).exists()
    if not can_restart:
        restarting.discard_unless_in_use(job.upload)
