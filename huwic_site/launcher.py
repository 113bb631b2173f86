"""From a bare process to a working Django: folders, servers, set-up and migrations."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connections

from huwic_base.errors import HuwicError
from huwic_site.folders import prepare_data_folder
from huwic_site.servers.sharing import private_servers
from huwic_site.upgrade import upgrade_database


@contextmanager
def workbench(*, migrate: bool = True) -> Iterator[Callable[[], None]]:
    """Everything that a command needs. Gives a function that restarts dead private servers."""
    prepare_data_folder()
    with private_servers() as ensure_running:
        _set_up_django()  # while the servers start
        ensure_running()
        try:
            if migrate:
                upgrade_database()
            yield ensure_running
        except OperationalError as error:
            raise HuwicError(f"The database failed: {error}") from error
        finally:
            connections.close_all()


def _set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "huwic_site.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise HuwicError(f"A setting is wrong: {error}") from error
