"""What workers do unasked: recovery from dead workers and commands, and tidying up."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import translation
from django.utils.translation import gettext as _

from huwic_base import uploads
from huwic_base.jobs import services
from huwic_base.jobs.kinds import JobKind
from huwic_base.jobs.models import ACTIVE, Job, JobState, Part, Worker, heartbeat_deadline

MAX_ATTEMPTS = 3


def do_chores(queue: str) -> None:
    for kind in JobKind.registry.values():
        if kind.queue == queue:
            kind().do_chores()


def recover_silent_parts() -> None:
    """Requeue the parts whose heartbeat has stopped, or fail their jobs."""
    silent = Part.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=heartbeat_deadline())
    # A command that is killed between two parts leaves none of them running.
    commands = Job.objects.filter(foreground=True, state__in=ACTIVE)
    abandoned = commands.exclude(parts__heartbeat_at__gte=heartbeat_deadline())
    job_ids = {*silent.values_list("job_id", flat=True), *abandoned.values_list("pk", flat=True)}
    for job_id in job_ids:
        with transaction.atomic():
            job = Job.objects.select_for_update(no_key=True).get(pk=job_id)
            parts = list(silent.filter(job=job).select_for_update())
            with translation.override(job.language):
                reason = _reason_to_give_up(job, parts, abandoned.contains(job))
            if reason:
                services.end(job, JobState.FAILED, error=reason)
            else:
                _requeue(job, parts)


def _requeue(job: Job, parts: list[Part]) -> None:
    rows = Part.objects.filter(pk__in=[part.pk for part in parts])
    rows.update(state=JobState.WAITING, stage="", fraction=None, heartbeat_at=Now())
    idle = Job.objects.filter(pk=job.pk).exclude(parts__state=JobState.RUNNING)
    idle.filter(state=JobState.RUNNING).update(state=JobState.WAITING)
    services.send_after_commit(job, parts)


def _reason_to_give_up(job: Job, silent: list[Part], abandoned: bool) -> str | None:
    if abandoned or (silent and job.foreground):
        return _("The command that was doing this job was stopped.")
    if any(part.attempt >= MAX_ATTEMPTS for part in silent):
        return _(
            "The worker died {attempts} times during this job. It may have run out of memory."
        ).format(attempts=MAX_ATTEMPTS)
    return None


def fail_interrupted_jobs() -> None:
    """Fail the active jobs after a restore, since a backup does not hold their work files."""
    for job in Job.objects.filter(state__in=ACTIVE):
        services.end(
            job, JobState.FAILED, error=_("This job was under way when the backup was made.")
        )
    Worker.objects.all().delete()


def delete_leftovers() -> None:
    """Delete what killed processes, abandoned forms and failed jobs left in the work folder."""
    folders = [folder.name for folder in settings.WORK_FOLDER.glob("jobs/" + "[0-9a-f]" * 32)]
    for job in Job.objects.filter(key__in=folders).exclude(state__in=ACTIVE):
        services.delete_files(job)
    long_ago = Now() - timedelta(seconds=uploads.ABANDONED_AFTER_SECONDS)
    recent = Job.objects.filter(Q(state__in=ACTIVE) | Q(ended_at__gt=long_ago))
    uploads.discard_abandoned(in_use=set(recent.values_list("upload", flat=True)))
    Worker.objects.filter(heartbeat_at__lt=heartbeat_deadline()).delete()
