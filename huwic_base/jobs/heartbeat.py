"""Tells the database that a part is alive and how far it is, and notices when it must stop."""

from threading import Event, Thread
from typing import Any, Self

from django.db import Error, connection
from django.db.models.functions import Now
from django.utils.translation import gettext as _

from huwic_base.disk import spare_bytes
from huwic_base.errors import Cancelled, DiskFull
from huwic_base.jobs.models import JobState, Part
from huwic_base.models import storable
from huwic_base.progress import Progress

BEAT_SECONDS = 0.4
MAX_LOG_LINES = 500


class Heartbeat(Progress):
    """Writes from a thread, whose database connection is outside the part's transaction."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._stage, self._done = "", 0
        self._total: int | None = None
        self._log: list[str] = []
        self._disk_is_full = False
        self._cancelled, self._finished = Event(), Event()
        self._thread = Thread(target=self._beat_until_finished, daemon=True)

    def stage(self, label: str, total: int | None = None) -> None:
        self._stage, self._done, self._total = str(label), 0, total
        self.advance(0)

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if self._cancelled.is_set():
            raise Cancelled(_("The job was cancelled."))
        if self._disk_is_full:
            raise DiskFull

    def log(self, message: str) -> None:
        if len(self._log) < MAX_LOG_LINES:
            self._log.append(storable(message))

    def fields(self) -> dict[str, Any]:
        fraction = min(self._done / self._total, 1) if self._total else None
        return {"stage": storable(self._stage), "fraction": fraction, "log": list(self._log)}

    def __enter__(self) -> Self:
        if not spare_bytes():
            raise DiskFull
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._finished.set()
        self._thread.join()

    def _beat_until_finished(self) -> None:
        while not self._finished.wait(BEAT_SECONDS):
            self._disk_is_full = not spare_bytes()
            try:
                self._beat()
            except Error:
                connection.close()  # the database may be back by the next beat
        connection.close()

    def _beat(self) -> None:
        part = self._part
        if not part.current_attempt().update(heartbeat_at=Now(), **self.fields()):
            superseded = Part.objects.filter(pk=part.pk).exclude(
                attempt=part.attempt, state=JobState.RUNNING
            )
            if superseded.exists():
                self._cancelled.set()
