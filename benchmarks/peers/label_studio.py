"""Label Studio's stock server, on loopback and our PostgreSQL. Analytics are off."""

import json
import os
import secrets
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks import staging
from benchmarks.api import Api
from benchmarks.timing import Timing, script

NAME = "Label Studio"
_DATABASE = "label_studio"
_LABELLING = """<View><Text name="one" value="$sentence1"/><Text name="two" value="$sentence2"/>
<Choices name="label" toName="one">
<Choice value="same"/><Choice value="different"/></Choices></View>"""
_CHOICE = {"from_name": "label", "to_name": "one", "type": "choices"}


class Project:
    def __init__(self, api: Api) -> None:
        self.api = api
        settings = {"title": "pairs", "label_config": _LABELLING, "maximum_annotations": 2}
        self._path = f"projects/{api.call('POST', 'projects', settings)['id']}"

    def time_import(self, pairs: list[dict[str, Any]]) -> Timing:
        return self.api.time("POST", f"{self._path}/import", json.dumps(pairs).encode())

    def turn(self) -> None:
        task = self.api.call("GET", f"{self._path}/next")
        answer = {"result": [{**_CHOICE, "value": {"choices": ["same"]}}]}
        self.api.call("POST", f"tasks/{task['id']}/annotations", answer)

    def time_export(self) -> Timing:
        return self.api.time("GET", f"{self._path}/export?exportType=JSON&download_all_tasks=true")


def environment_in(folder: Path) -> dict[str, str]:
    """With a new database on the servers that are running."""
    return {
        "PATH": os.defpath,
        "HOME": str(folder),
        "DJANGO_DB": "default",
        "POSTGRE_NAME": _DATABASE,
        "POSTGRE_USER": "huwic",
        "POSTGRE_HOST": script(staging.add_database, _DATABASE).result,
        "COLLECT_ANALYTICS": "false",
        "LATEST_VERSION_CHECK": "false",
        "SENTRY_DSN": "",
        "FRONTEND_SENTRY_DSN": "",
    }


@contextmanager
def label_studio(program: Path, environment: dict[str, str]) -> Iterator[Api]:
    """Gives a client once the server answers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token = environment.setdefault("LABEL_STUDIO_USER_TOKEN", secrets.token_hex(20))
    words = f"start --no-browser --internal-host 127.0.0.1 --port {port} --enable-legacy-api-token"
    login = f"--username timer@example.org --password {token} --user-token {token}"
    log = Path(environment["HOME"], "label-studio.log")
    with (
        log.open("w") as out,
        subprocess.Popen(
            [program, *words.split(), *login.split()], env=environment, stdout=out, stderr=out
        ) as server,
    ):
        try:
            api = Api(psutil.Process(server.pid), port, token, root="/api/")
            while not _answers(api):
                if server.poll() is not None:
                    raise RuntimeError(f"{NAME} did not start:\n{log.read_text()[-2000:]}")
                time.sleep(0.1)
            yield api
        finally:
            server.terminate()


def _answers(api: Api) -> bool:
    with suppress(ConnectionError):
        api.get("projects")
        return True
    return False
