"""Messages only wake workers. What there is to do is in the rows, so a lost one loses nothing."""

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

DRAIN_TASK = "huwic.drain"
MAX_WAKE_UPS = 64

app = Celery("huwic")
app.config_from_object("django.conf:settings", namespace="CELERY")


def wake_workers(queue: str, count: int = 1) -> bool:
    """False if the broker is down; the workers' upkeep then finds the work when it is back."""
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            for _ in range(min(count, MAX_WAKE_UPS)):
                app.send_task(DRAIN_TASK, [queue], queue=queue, connection=connection, retry=False)
    except (OperationalError, RedisError):
        return False
    return True


def is_reachable() -> bool:
    return wake_workers("", count=0)
