"""From a bare process to a working Django: folders, servers, set-up and migrations."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, NotSupportedError, OperationalError, connections

from huwic_base.disk import reporting_full_disk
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
            with reporting_full_disk():
                if migrate:
                    _prepare_database()
                yield ensure_running
        except (OperationalError, InterfaceError, NotSupportedError) as error:
            raise HuwicError(f"The database failed: {error}") from error
        finally:
            connections.close_all()


def _prepare_database() -> None:
    from huwic_site.backup.scratch import clear_leftovers
    from huwic_site.database_check import check_database

    check_database()
    clear_leftovers()
    upgrade_database()


def _set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "huwic_site.settings"
    try:
        django.setup()
    except (ImproperlyConfigured, ValueError) as error:
        raise HuwicError(f"A setting is wrong: {error}") from error
