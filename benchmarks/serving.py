"""A real `huwic up`, and a light HTTP client for timing it."""

import json
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any


@contextmanager
def huwic_up(*arguments: str) -> Iterator[int]:
    """Gives the port once the application is ready."""
    command = [str(Path(sys.executable).with_name("huwic")), "up", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = next(line for line in server.stdout if "is running at" in line)
            yield int(address.rpartition(":")[2].strip("/\n"))
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate()


class Api:
    """JSON over one loopback connection, which is kept open where the server allows."""

    def __init__(self, port: int, token: str) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=900)
        self._headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}

    def call(self, method: str, path: str, body: Any = None) -> Any:
        content = self.fetch(method, path, None if body is None else json.dumps(body).encode())
        return json.loads(content) if content else None

    def fetch(self, method: str, path: str, body: bytes | None = None) -> bytes:
        self._connection.request(method, path, body, self._headers)
        response = self._connection.getresponse()
        content = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{method} {path}: {response.status} {content[:300]!r}")
        return content

    def hang_up(self) -> None:
        """Before a pause, after which the server would have closed the connection."""
        self._connection.close()
