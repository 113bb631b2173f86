"""Bringing the database up to the program's version."""

import sys
from datetime import UTC, datetime

from django.core.management import call_command
from django.db import connection

from huwic_site.folders import data_folder
from huwic_site.migration_state import applied_migrations, has_unapplied_migrations

MIGRATION_LOCK = 0x48755769  # any number that no other advisory lock uses


def upgrade_database() -> None:
    if not has_unapplied_migrations():
        return
    with connection.cursor() as cursor:
        # Two commands, or several containers, may start together.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        if has_unapplied_migrations():
            if applied_migrations():
                _back_up()
            call_command("migrate", verbosity=0, interactive=False)
        cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _back_up() -> None:
    """Back up only the database: migrations never touch the store, which can be very large."""
    from huwic_site.backup.archive import write_backup

    folder = data_folder() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    file = folder / f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.zip"
    write_backup(file, with_store=False)
    print(f"Upgrading the database. Its present state is kept in {file}.", file=sys.stderr)
