"""Dumping and loading the database with PostgreSQL's own programs."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from django.db import connection
from psycopg2.extensions import make_dsn

from huwic_base.errors import HuwicError, Refused
from huwic_site.servers.programs import client_programs_folder

SCRIPT_HEAD_BYTES = 4096


class Identity(NamedTuple):
    database: str
    """Differs from one database to another."""
    tables: int
    """Changes when a restore replaces the tables."""


def identity() -> Identity:
    """Waits for a restore that is under way."""
    is_empty = "django_migrations" not in connection.introspection.table_names()
    tables = "0" if is_empty else "(SELECT tableoid FROM django_migrations LIMIT 1)"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT concat_ws(' ', inet_server_addr(), current_setting('port'), datname, oid),"
            f" {tables} FROM pg_database WHERE datname = current_database()"
        )
        return Identity(*cursor.fetchone())


def major_version() -> int:
    return connection.get_database_version()[0]


def dump(file: Path) -> None:
    """One consistent snapshot. Logins are left out: a backup should let nobody in."""
    options = ["--format=custom", "--compress=1", "--exclude-table-data=django_session"]
    program = client_programs_folder(major_version()) / "pg_dump"
    _run(program, *options, f"--file={file}", f"--dbname={_address()}")


def replace_with(file: Path, *, dumped_version: int) -> None:
    """Swap the whole database for a dump, in one transaction."""
    script = file.with_suffix(".sql")
    programs = client_programs_folder(dumped_version)
    portable = ["--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces"]
    _run(programs / "pg_restore", *portable, f"--file={script}", str(file))
    _blank_unknown_settings(script)
    tables = map(connection.ops.quote_name, connection.introspection.table_names())
    clear = "".join(f"DROP TABLE {table} CASCADE;" for table in tables)
    options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    _run(
        programs / "psql",
        *options,
        f"--command={clear}",
        f"--file={script}",
        f"--dbname={_address()}",
    )


def _blank_unknown_settings(script: Path) -> None:
    """A script opens with settings of pg_restore's own version, which an older server refuses."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_settings")
        known = {name.encode() for (name,) in cursor}
    with script.open("r+b") as file:
        for line in re.finditer(rb"(?m)^SET (\w+) = .*;$", file.read(SCRIPT_HEAD_BYTES)):
            if line[1] not in known:
                file.seek(line.start())
                file.write(b" " * len(line[0]))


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


def _run(program: Path, *arguments: str) -> None:
    password = connection.settings_dict["PASSWORD"]
    done = subprocess.run(
        [program, *arguments],
        env={**os.environ, **({"PGPASSWORD": password} if password else {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise HuwicError(f"{program.name} failed: {done.stderr.strip()[-1000:]}")
