"""A new data folder with a real `huwic up` on it, and clients for its pages and its API."""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser as Chromium
from playwright.sync_api import sync_playwright

from benchmarks.api import Api
from benchmarks.browser import Browser
from benchmarks.model_server import model_server
from benchmarks.timing import HUWIC, command
from scripts.chromium import installed_chromium

_QUIET = ["--disable-background-networking", "--disable-component-update"]
_MODEL_SETTINGS = ("HUWIC_MODEL_URL", "HUWIC_MODEL_KEY")


def use_home(folder: Path) -> None:
    """Have all commands from now on keep their data there, on private servers."""
    os.environ["HUWIC_HOME"] = str(folder)
    for variable in ("DATABASE_URL", "REDIS_URL", "HUWIC_IMPORT_FOLDER", *_MODEL_SETTINGS):
        os.environ.pop(variable, None)


@contextmanager
def huwic_up(*arguments: str) -> Iterator[tuple[psutil.Process, int]]:
    """Gives the process and its port once the application is ready."""
    words = [str(HUWIC), "up", "--port", "0", *arguments]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout or () if "is running at" in line)
            yield psutil.Process(server.pid), int(address.rpartition(":")[2].strip("/\n"))
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate()


@dataclass
class Installation:
    home: Path
    server: psutil.Process
    port: int
    chromium: Chromium

    def __post_init__(self) -> None:
        self.browser = self.browser_of("admin")  # First, since a new password revokes tokens.
        self.api = self.api_of("admin")

    def api_of(self, user: str) -> Api:
        return Api(self.server, self.port, command("user", "token", user).result["token"])

    def browser_of(self, user: str) -> Browser:
        password = command("user", "password", user).result["password"]
        # The policy would forbid the expressions that wait for a page.
        page = self.chromium.new_page(base_url=f"http://127.0.0.1:{self.port}/", bypass_csp=True)
        return Browser(self.server, page, user, password)

    def importable(self, path: Path) -> str:
        """Put it in the import folder, as users do with large files. Gives its name there."""
        (self.home / "import" / path.name).symlink_to(path)
        return path.name


@contextmanager
def new_installation(folder: Path) -> Iterator[Installation]:
    use_home(folder / "home")
    with model_server() as address:
        os.environ["HUWIC_MODEL_URL"] = address
        with huwic_up() as (server, port), sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=installed_chromium(), args=_QUIET)
            yield Installation(folder / "home", server, port, chromium)
