"""Gunicorn, configured for this application."""

import logging
import os
import signal
import time
from collections.abc import Callable
from importlib import import_module
from threading import Timer
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.db.backends.signals import connection_created
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from huwic_base.web.lock_waits import is_worth_logging, limit_lock_waits
from huwic_site.public_url import served_at

WARM_UP_AFTER_SECONDS = 1


def _warm_up_soon(worker: object) -> None:
    """Load the numerical libraries once the start is over, so that no visitor waits for them."""

    def warm_up() -> None:
        for library in ("scipy.sparse", "polars"):
            import_module(library)

    timer = Timer(WARM_UP_AFTER_SECONDS, warm_up)
    timer.daemon = True
    timer.start()


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, bind: str) -> None:
        self._bind = bind
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": self._bind,
            "workers": min(max(os.cpu_count() or 1, 2), 4),
            "worker_class": "gthread",  # a slow upload holds a thread, not a process
            "threads": 8,
            "preload_app": True,
            "graceful_timeout": 2,
            "control_socket_disable": True,
            "loglevel": "warning",
            "post_worker_init": _warm_up_soon,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Callable[..., Any]:
        # Imported once, before the fork: the views, and what the first job would wait for.
        get_resolver().check()
        import_module("huwic_base.jobs.broker")
        connections.close_all()
        connection_created.connect(limit_lock_waits)
        logging.getLogger("django.request").addFilter(is_worth_logging)
        application = get_wsgi_application()
        return served_at(settings.PUBLIC_URL, application) if settings.PUBLIC_URL else application

    def prepare_to_stop(self, seconds: float) -> None:
        """Let the requests that are under way finish. The process ends as soon as they have."""
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(seconds)
