"""The private PostgreSQL."""

import shutil
import sys
from pathlib import Path
from urllib.parse import quote

import psycopg2

from huwic_site.servers.base import PrivateServer, make_server_folder

SETTINGS = {
    "listen_addresses": "",
    "unix_socket_directories": ".",
    "max_connections": "200",
    "jit": "off",  # compiling costs more than any of our queries
}


class Postgres(PrivateServer):
    name = "postgresql"
    variable = "DATABASE_URL"

    def prepare(self) -> None:
        if not self.folder.exists():
            self._create_cluster()
        make_server_folder(self.folder)
        for stale in ("postmaster.pid", ".s.PGSQL.5432.lock"):
            (self.folder / stale).unlink(missing_ok=True)

    def command(self) -> list[str]:
        settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
        return ["postgres", "-D", _working_directory_path(self.folder), *settings]

    def answers(self, parent: Path) -> bool:
        try:
            psycopg2.connect(self.url(parent)).close()
        except psycopg2.OperationalError:
            return False
        return True

    def url(self, parent: Path) -> str:
        return f"postgresql://huwic@/huwic?host={quote(str(parent / self.name))}&port=5432"

    def _create_cluster(self) -> None:
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        make_server_folder(draft)
        data = ["-D", _working_directory_path(draft)]
        # Trusting is safe: there is no TCP port, and the socket is in a private folder.
        options = ["--username=huwic", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        self._run(["initdb", *data, *options], draft)
        self._run(["postgres", "--single", *data, "postgres"], draft, stdin="CREATE DATABASE huwic")
        draft.rename(self.folder)


def _working_directory_path(folder: Path) -> str:
    """A path to the server's working directory that needs no access to the folders above it.

    PostgreSQL insists on an absolute path, and under root it runs as another user.
    """
    return "/proc/self/cwd" if sys.platform == "linux" else str(folder)
