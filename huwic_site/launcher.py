"""From a bare process to a working Django: folders, servers, set-up and migrations."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from huwic_base.errors import HuwicError, Refused
from huwic_site.folders import prepare_data_folder
from huwic_site.servers.sharing import private_servers

MIGRATION_LOCK = 0x48755769  # any number that no other advisory lock uses


@contextmanager
def workbench(*, migrate: bool = True) -> Iterator[Callable[[], None]]:
    """Everything that a command needs. Gives a function that restarts dead private servers."""
    prepare_data_folder()
    with private_servers() as revive:
        _set_up_django()
        try:
            if migrate and has_unapplied_migrations():
                _migrate()
            yield revive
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


def has_unapplied_migrations() -> bool:
    loader = MigrationExecutor(connection).loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Refused("This database was made by a newer HuWiC Workbench. Upgrade the program.")
    return bool(loader.disk_migrations.keys() - loader.applied_migrations.keys())


def _migrate() -> None:
    with connection.cursor() as cursor:
        # Two first commands may start together.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", verbosity=0, interactive=False)
        cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
