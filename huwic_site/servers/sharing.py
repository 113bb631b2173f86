"""Commands share the private servers: the first one in starts them, the last one out stops them."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from huwic_site.folders import data_folder
from huwic_site.servers.locks import is_locked, locked
from huwic_site.servers.postgres import Postgres
from huwic_site.servers.redis import Redis
from huwic_site.servers.short_paths import remove_short_paths_to, short_path_to


@contextmanager
def private_servers() -> Iterator[Callable[[], None]]:
    """Run each server whose URL is not in the environment, and set that URL until the block ends.

    Gives a function that waits until they answer, and restarts any of them that has died.
    """
    folder = data_folder() / "private"
    servers = [kind(folder) for kind in (Redis, Postgres) if not os.environ.get(kind.variable)]
    if not servers:
        yield lambda: None
        return

    control, users = folder / "control.lock", folder / "users.lock"

    def ensure_running() -> None:
        with locked(control):
            for server in servers:
                server.ensure_running(short)

    try:
        with ExitStack() as stack:
            with locked(control):  # waits for a command that is stopping the servers
                stack.enter_context(locked(users, shared=True))
                for server in servers:
                    server.start_unless_running()
            short = stack.enter_context(short_path_to(folder))
            os.environ.update({server.variable: server.url(short) for server in servers})
            yield ensure_running
    finally:
        for server in servers:
            os.environ.pop(server.variable, None)
        with locked(control):
            if not is_locked(users):
                for server in servers:
                    server.ask_to_stop()
                for server in servers:
                    server.wait_until_stopped()
                remove_short_paths_to(folder)
