"""Starting and stopping a private server: what PostgreSQL and Redis have in common."""

import os
import pwd
import shutil
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any

from huwic_base.errors import DiskFull, HuwicError
from huwic_site.folders import running_as_root
from huwic_site.servers.locks import is_locked, locked
from huwic_site.servers.programs import programs_folder

START_SECONDS = 120  # recovery after a crash can take a while
LOG_SEGMENT_BYTES = 16 * 2**20  # PostgreSQL may need room for a new one in order to start


class PrivateServer(ABC):
    """A server that lives in one folder and listens on a socket there.

    Its processes inherit a file lock, which is therefore held exactly as long as any of them
    lives. A process id could not tell that after a crash or a reboot.
    """

    name: str
    variable: str
    """The environment variable that names an external server instead."""

    def __init__(self, parent: Path) -> None:
        self.folder = parent / self.name
        self.log = parent / f"{self.name}.log"
        self._lock = parent / f"{self.name}.lock"
        self._process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def prepare(self) -> None:
        """Make the folder, or clear it of what a crash left behind."""

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def answers(self, parent: Path) -> bool:
        """Whether it takes connections. `parent` is a short path to its folder's parent."""

    @abstractmethod
    def url(self, parent: Path) -> str: ...

    def start_unless_running(self) -> None:
        if not is_locked(self._lock):
            self._start()

    def ensure_running(self, parent: Path) -> None:
        deadline = time.monotonic() + START_SECONDS
        started = False
        while not self.answers(parent):
            running = is_locked(self._lock)
            if (started and not running) or time.monotonic() > deadline:
                raise self._failure()
            if not running:
                self._start()
                started = True
            time.sleep(0.005)

    def ask_to_stop(self) -> None:
        if is_locked(self._lock):
            with suppress(ProcessLookupError):
                os.kill(int(self._lock.read_text()), signal.SIGINT)

    def wait_until_stopped(self) -> None:
        with locked(self._lock):  # granted once its last process is gone
            if self._process:
                self._process.wait()

    def _start(self) -> None:
        self.prepare()
        with locked(self._lock) as lock:
            lock.truncate(0)
            self._process = self._spawn(self.command(), self.folder, pass_fds=[lock.fileno()])
            try:
                self._lock.write_text(str(self._process.pid))
            except OSError:
                self._process.kill()  # nobody could stop it without its id
                raise

    def _run(self, command: list[str], folder: Path, *, stdin: str = "") -> None:
        process = self._spawn(command, folder, stdin=subprocess.PIPE)
        process.communicate(stdin.encode())
        if process.returncode:
            raise self._failure()

    def _spawn(self, command: list[str], folder: Path, **options: Any) -> subprocess.Popen[bytes]:
        program = programs_folder() / command[0]
        options.setdefault("stdin", subprocess.DEVNULL)
        if account := _unprivileged_account():
            _check_reachable(program)
            options.update(user=account.pw_uid, group=account.pw_gid, extra_groups=[])
        with self.log.open("wb") as log:
            return subprocess.Popen(
                [str(program), *command[1:]],
                cwd=folder,
                env={"LC_ALL": "C", "PATH": os.defpath},
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C in one command must not stop it for the others
                **options,
            )

    def _failure(self) -> HuwicError:
        if shutil.disk_usage(self.log.parent).free < LOG_SEGMENT_BYTES:
            return DiskFull()  # its log may not have had room to say so
        last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-8:])
        return HuwicError(f"{self.name} did not start. The end of {self.log}:\n{last_lines}")


def make_server_folder(folder: Path) -> None:
    """Make the folder, or give it back the owner and mode that copying it has changed."""
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o700)
    account = _unprivileged_account()
    if account and folder.stat().st_uid != account.pw_uid:
        for path in (*folder.rglob("*"), folder):  # the folder last, as it shows that all is done
            os.lchown(path, account.pw_uid, account.pw_gid)


def _unprivileged_account() -> pwd.struct_passwd | None:
    """PostgreSQL refuses to run as root."""
    return pwd.getpwnam("nobody") if running_as_root() else None


def _check_reachable(program: Path) -> None:
    for folder in program.resolve().parents:
        if not folder.stat().st_mode & 0o001:
            raise HuwicError(
                f"Under root the servers run as “nobody”, who may not enter {folder}. "
                "Set HUWIC_CACHE to a folder that everyone can reach."
            )
