"""Which migrations the program has, and which of them are applied to the database."""

from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from huwic_base.errors import Refused

Migration = tuple[str, str]


@cache
def known_migrations() -> frozenset[Migration]:
    loader = MigrationLoader(None, load=False)
    loader.load_disk()
    return frozenset(loader.disk_migrations)


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def has_unapplied_migrations() -> bool:
    applied = applied_migrations()
    if applied - known_migrations():
        raise Refused("This database was made by a newer HuWiC Workbench. Upgrade the program.")
    return applied != known_migrations()
