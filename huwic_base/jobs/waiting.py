"""Waiting for a job within a request, where the reply has to be its result."""

import time

from django.utils.translation import gettext as _

from huwic_base.errors import Refused
from huwic_base.jobs import runner, upkeep
from huwic_base.jobs.kinds import Json
from huwic_base.jobs.models import Job, JobState
from huwic_base.jobs.selectors import lacks_worker

POLL_SECONDS = 0.2


def wait_for(job: Job) -> Json:
    """Its result. A sleeping thread slows no other request. With no worker, it does the job."""
    while job.is_active:
        if lacks_worker(job):
            runner.drain(job.parts.all())
        time.sleep(POLL_SECONDS)
        upkeep.recover_silent_parts()  # in case every worker is dead
        job.refresh_from_db()
    if job.state != JobState.DONE:
        raise Refused(job.error or _("The job was cancelled."))
    return dict(job.result)
