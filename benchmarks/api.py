"""A light HTTP client, which adds little of its own to what it times."""

import json
import time
from collections.abc import Callable, Iterable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil
from urllib3 import encode_multipart_formdata

from benchmarks.timing import PATIENCE_SECONDS, Timing, time_each, time_server

_POLLING_SECONDS = 0.1


class Busy(RuntimeError):
    """The server asked for the request to be sent again."""


class Api:
    """One loopback connection, which is kept open where the server allows."""

    def __init__(
        self, server: psutil.Process, port: int, token: str, root: str = "/api/v1/"
    ) -> None:
        self._server, self._root = server, root
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self._authorization = {"Authorization": f"Token {token}"}

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """A body with a `Path` in it goes as a form. A reply that is not JSON comes as bytes."""
        content, kind = _encoded(body)
        headers = {**self._authorization, "Content-Type": kind}
        self._connection.request(method, self._root + path, content, headers)
        response = self._connection.getresponse()
        reply = response.read()
        if response.status == 503:
            raise Busy(f"{method} {path}: {reply[:500]!r}")
        if response.status >= 300:
            raise RuntimeError(f"{method} {path}: {response.status} {reply[:500]!r}")
        is_json = reply and response.getheader("Content-Type") == "application/json"
        if is_json and not response.getheader("Content-Disposition"):
            found = json.loads(reply)
            return self.result_of(found["id"]) if response.status == 202 else found
        return reply

    def result_of(self, job_id: int) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (job := self.call("GET", f"jobs/{job_id}/"))["state"] in ("waiting", "running"):
            if time.monotonic() > deadline:
                self.call("POST", f"jobs/{job_id}/cancel/")
                raise TimeoutError(f"The job {job['kind']} did not end.")
            time.sleep(_POLLING_SECONDS)
        if job["state"] != "done":
            raise RuntimeError(f"The job {job['kind']} failed: {job['error']}")
        return job["result"]

    def get(self, path: str) -> Any:
        self.hang_up()
        return self.call("GET", path)

    def time(self, method: str, path: str, body: Any = None) -> Timing:
        """One request and, if it starts a job, all of that."""
        return self.time_steps(partial(self.call, method, path, body))

    def time_steps(self, steps: Callable[[], object]) -> Timing:
        self.hang_up()
        return time_server(self._server, steps)

    def time_reading(self, paths: Iterable[str]) -> Timing:
        self.hang_up()
        return time_each(partial(self.call, "GET", path) for path in paths)

    def hang_up(self) -> None:
        """After a pause, in which the server may have closed the connection."""
        self._connection.close()


def _encoded(body: Any) -> tuple[bytes | None, str]:
    if isinstance(body, dict) and any(isinstance(value, Path) for value in body.values()):
        return encode_multipart_formdata(
            {
                name: (value.name, value.read_bytes()) if isinstance(value, Path) else str(value)
                for name, value in body.items()
            }
        )
    if body is None or isinstance(body, bytes):
        return body, "application/json"
    return json.dumps(body).encode(), "application/json"
