"""Dumping and loading the database with PostgreSQL's own programs."""

import os
import subprocess
from pathlib import Path

from django.db import connection
from psycopg2.extensions import make_dsn

from huwic_base.errors import HuwicError, Refused
from huwic_site.servers.programs import programs_folder


def dump(file: Path) -> None:
    """One consistent snapshot. Logins are left out: a backup should let nobody in."""
    options = ["--format=custom", "--compress=1", "--exclude-table-data=django_session"]
    _run("pg_dump", *options, f"--file={file}", f"--dbname={_address()}")


def replace_with(file: Path) -> None:
    """Swap the whole database for a dump, in one transaction."""
    script = file.with_suffix(".sql")
    _run("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(file))
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    clear = "".join(f"DROP TABLE {table} CASCADE;" for table in tables)
    options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    _run("psql", *options, f"--command={clear}", f"--file={script}", f"--dbname={_address()}")


def check_nobody_else_is_connected() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_stat_activity WHERE datname = current_database()"
            " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        if cursor.rowcount:
            raise Refused(
                "The database is in use. Stop `huwic up`, the web server and workers first."
            )


def _address() -> str:
    """The connection string without the password, as anyone can read a command line."""
    parameters = connection.get_connection_params()
    return make_dsn(**{**parameters, "password": None, "cursor_factory": None})


def _run(program: str, *arguments: str) -> None:
    password = connection.settings_dict["PASSWORD"]
    done = subprocess.run(
        [programs_folder() / program, *arguments],
        env={**os.environ, **({"PGPASSWORD": password} if password else {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise HuwicError(f"{program} failed: {done.stderr.strip()[-1000:]}")
