"""Commands share the private servers: the first one in starts them, the last one out stops them."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from huwic_site.folders import data_folder
from huwic_site.servers.locks import is_locked, locked
from huwic_site.servers.postgres import Postgres
from huwic_site.servers.redis import Redis

# A socket's whole path must fit in about 100 bytes.
LONGEST_SOCKET_PARENT = 70


@contextmanager
def private_servers() -> Iterator[Callable[[], None]]:
    """Run each server that the environment does not name, and name it there meanwhile.

    Gives a function that restarts any of them that has died.
    """
    folder = data_folder() / "private"
    servers = [kind(folder) for kind in (Redis, Postgres) if not os.environ.get(kind.variable)]
    if not servers:
        yield lambda: None
        return

    control, users = folder / "control.lock", folder / "users.lock"
    with _short_path_to(folder) as short:

        def revive() -> None:
            with locked(control):
                for server in servers:
                    server.ensure_running(short)

        try:
            with locked(users, shared=True):
                revive()
                os.environ.update({server.variable: server.url(short) for server in servers})
                yield revive
        finally:
            with locked(control):
                last_one_out = not is_locked(users)
                for server in servers:
                    os.environ.pop(server.variable, None)
                    if last_one_out:
                        server.stop()


@contextmanager
def _short_path_to(folder: Path) -> Iterator[Path]:
    # libpq would read a comma as the end of one host and the start of another.
    if len(bytes(folder)) <= LONGEST_SOCKET_PARENT and "," not in str(folder):
        yield folder
        return
    with tempfile.TemporaryDirectory(prefix="huwic-", dir="/tmp") as temporary:
        link = Path(temporary, "private")
        link.symlink_to(folder)
        yield link
