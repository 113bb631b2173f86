"""The Celery application, as a worker runs it."""

from huwic_base.jobs.broker import app
from huwic_base.jobs.worker import Upkeep

app.steps["worker"].add(Upkeep)

__all__ = ["app"]
