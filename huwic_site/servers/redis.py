"""The private Redis. It stores nothing: jobs are rows in PostgreSQL."""

import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from huwic_site.servers.base import PrivateServer, make_server_folder

SOCKET = "socket"


class Redis(PrivateServer):
    name = "redis"
    variable = "REDIS_URL"

    def prepare(self) -> None:
        with suppress(OSError):
            self.folder.rmdir()  # it holds no data, and may have been left to another user
        make_server_folder(self.folder)

    def command(self) -> list[str]:
        # Redis notices a signal on its next tick, so a quick tick shortens every command.
        return ["redis-server", "--port", "0", "--unixsocket", SOCKET, "--save", "", "--hz", "50"]

    def answers(self, parent: Path) -> bool:
        with socket.socket(socket.AF_UNIX) as client:
            return client.connect_ex(str(parent / self.name / SOCKET)) == 0

    def url(self, parent: Path) -> str:
        return f"redis+socket://{quote(str(parent / self.name / SOCKET))}"
