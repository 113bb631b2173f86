from datetime import timedelta
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.urls import get_script_prefix, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from huwic_base import uploads
from huwic_base.models import still_exists


class JobState(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


ACTIVE = (JobState.WAITING, JobState.RUNNING)
UNSUCCESSFUL = (JobState.FAILED, JobState.CANCELLED)
AGAIN = "again"
"""The query parameter that names the job whose form a page shows again."""


class JobProgress(NamedTuple):
    stage: str
    percent: int | None


class Job(models.Model):
    kind = models.CharField(max_length=40)
    queue = models.CharField(max_length=10)
    untranslated_title = models.TextField()
    subject = models.TextField(blank=True)
    """What stands for `{name}` in the title."""
    arguments = models.JSONField()
    uses = models.JSONField(default=list)
    """The identities of the things that cannot be deleted until it ends."""
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    language = models.CharField(max_length=10)
    """The language of the log and the error: that of whoever started the job."""
    foreground = models.BooleanField(default=False)
    """A command is doing it, so workers leave it alone."""
    key = models.UUIDField(default=uuid4, unique=True)
    upload = models.CharField(max_length=32, blank=True)
    form_address = models.TextField(blank=True)
    """The path and query of the page that started it, without the site's sub-path."""
    form_data = models.TextField(blank=True)
    """What its form sent besides files, URL-encoded."""
    form_files = models.JSONField(default=dict)
    """For each file field of the form, the name of its file in the upload."""

    state = models.CharField(
        max_length=10, choices=JobState, default=JobState.WAITING, db_index=True
    )
    result = models.JSONField(default=dict)
    result_page = models.JSONField(default=list)
    result_identity = models.TextField(blank=True)
    """Of the thing that the result page shows, whose name may pass to another."""
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job-detail", args=[self.pk])

    @property
    def title(self) -> str:
        """In the reader's language."""
        return gettext(self.untranslated_title).replace("{name}", self.subject)

    @property
    def result_url(self) -> str:
        """Empty if there is no result, or it has been deleted."""
        if not self.result_page or (
            self.result_identity and not still_exists(self.result_identity)
        ):
            return ""
        return reverse(self.result_page[0], args=self.result_page[1:])

    @property
    def has_form(self) -> bool:
        """False if a mere button, the API or a command started it."""
        return bool(self.form_data or self.form_files)

    @property
    def restart_url(self) -> str:
        """Empty unless a page started it, and it failed or was cancelled."""
        if not self.form_address or self.state not in UNSUCCESSFUL:
            return ""
        url = get_script_prefix() + self.form_address.lstrip("/")
        if self.has_form:
            url += f"{'' if url.endswith('?') else '&'}{AGAIN}={self.pk}"
        return url.removesuffix("?")

    @property
    def has_upload(self) -> bool:
        return uploads.exists(self.upload)

    def kept_files(self) -> dict[str, Path]:
        """The form's files that are still on the server, by their fields."""
        if not self.has_upload:
            return {}
        folder = uploads.folder_of(self.upload)
        return {field: folder / name for field, name in self.form_files.items()}

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def folder(self) -> Path:
        return settings.WORK_FOLDER / "jobs" / self.key.hex

    def log_lines(self) -> list[str]:
        return [line for log in self.parts.values_list("log", flat=True) for line in log]

    def progress(self) -> JobProgress:
        """How far the present phase has come: all the parts together, or the finish."""
        parts = list(self.parts.only("job", "phase", "state", "stage", "fraction"))
        current = [part for part in parts if part.phase == parts[-1].phase]
        stage = next((part.stage for part in current if part.state == JobState.RUNNING), "")
        shares = [1 if part.state == JobState.DONE else part.fraction for part in current]
        if all(share is None for share in shares):
            return JobProgress(stage, None)
        return JobProgress(stage, int(100 * sum(share or 0 for share in shares) / len(shares)))


class Phase(models.TextChoices):
    PLAN = "plan"
    WORK = "work"
    FINISH = "finish"


class Part(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    phase = models.CharField(max_length=10, choices=Phase)
    description = models.JSONField(default=dict)
    state = models.CharField(
        max_length=10, choices=JobState, default=JobState.WAITING, db_index=True
    )
    attempt = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=300, blank=True)
    heartbeat_at = models.DateTimeField(db_default=Now())
    """The last heartbeat of a running part; for a waiting part, when it began to wait."""
    stage = models.TextField(blank=True)
    fraction = models.FloatField(null=True)
    log = models.JSONField(default=list)
    result = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.phase} {self.pk} of job {self.job_id}"

    @property
    def folder(self) -> Path:
        return self.job.folder / f"{self.pk}-{self.attempt}"

    def current_attempt(self) -> models.QuerySet["Part"]:
        """This row, unless the attempt has been cancelled or given up for dead."""
        return Part.objects.filter(pk=self.pk, attempt=self.attempt, state=JobState.RUNNING)


def heartbeat_deadline() -> models.Expression:
    """A part or worker with an older heartbeat counts as dead. Uses the database's clock."""
    return Now() - timedelta(seconds=settings.JOB_SILENCE_SECONDS)


class Worker(models.Model):
    name = models.CharField(max_length=300, primary_key=True)
    queue = models.CharField(max_length=10)
    heartbeat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
