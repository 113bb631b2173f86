"""Kill each process, and fill the disk, while jobs run and someone annotates."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from urllib.error import HTTPError
from urllib.parse import urlsplit

import psycopg2
import pytest

from huwic_base.disk import RESERVED_BYTES
from huwic_site.demo.project import CORPUS_FILES, MORE_USES, PARAMETERS
from tests.fixtures.disks import fill
from tests.fixtures.installations import Api, is_healthy
from tests.fixtures.processes import wait_until

COPIES = 10
UNREACHABLE = (OSError, HTTPException)


class Workshop:
    """The demo, with a larger corpus to import and a long campaign to annotate."""

    def __init__(self, installation):
        self.installation = installation
        installation.environment["HUWIC_JOB_SILENCE_SECONDS"] = "3"
        self.running = installation.up("--demo")
        self.admin, self.annotator = (
            Api(self.running.address, installation.json("user", "token", name)["token"])
            for name in ("admin", "annotator1")
        )
        text = "".join(file.read_text() for file in (*CORPUS_FILES, MORE_USES))
        (installation.home / "import" / "large.conllu").write_text(text * COPIES)
        self.demo_tokens = self.admin.call("GET", "corpora/demo/")["tokens"]
        self.annotator.answer_next("demo"), self.annotator.answer_next("demo")  # training
        self.assignment = self.annotator.answer_next("demo")
        self.acknowledged = 0

    def start_jobs(self, name):
        run = {"name": name, "corpus": "demo", "method": "sparse", "parameters": PARAMETERS}
        requests = {
            "corpora/": {"name": name, "path": "large.conllu"},
            "runs/": run,
            "campaigns/demo-scripted/releases/": {"formats": ["jsonl"], "seed": len(name)},
        }
        return [self.admin.call("POST", path, body)["id"] for path, body in requests.items()]

    def states(self, jobs):
        with suppress(*UNREACHABLE):
            return {self.admin.call("GET", f"jobs/{job}/")["state"] for job in jobs}
        return {"unknown"}

    def wait_for(self, jobs, states=frozenset({"done", "failed"})):
        wait_until(lambda: self.states(jobs) <= states)

    @contextmanager
    def results_held_up(self):
        """No job can store its result meanwhile, so each is sure to be caught under way."""
        with TemporaryDirectory() as short:
            Path(short, "db").symlink_to(self.installation.home / "private" / "postgresql")
            with closing(psycopg2.connect(host=f"{short}/db", user="huwic")) as connection:
                tables = "induction_corpus, induction_run, annotation_release"
                connection.cursor().execute(f"LOCK {tables} IN SHARE MODE")
                yield

    @contextmanager
    def annotating(self):
        """Keep revising one answer, with a rising number in its note."""
        finished, path = Event(), f"assignments/{self.assignment}/"

        def annotate():
            while not finished.wait(0.05):
                with suppress(*UNREACHABLE):
                    note = str(self.acknowledged + 1)
                    self.annotator.call("PUT", f"{path}answer/", {"label": "same", "note": note})
                    self.acknowledged += 1

        with ThreadPoolExecutor() as pool:
            working = pool.submit(annotate)
            try:
                yield
            finally:
                finished.set()
            working.result()

    def assert_no_answer_is_lost(self):
        wait_until(lambda: is_healthy(self.running.address))
        stored = self.annotator.call("GET", f"assignments/{self.assignment}/")["note"]
        assert int(stored) >= self.acknowledged > 0

    def start_again(self):
        wait_until(lambda: not is_healthy(self.running.address))
        self.running = self.installation.up(port=urlsplit(self.running.address).port)

    def children(self, kind):
        listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], text=True)
        rows = (line.split(maxsplit=2) for line in listing.splitlines())
        launcher = str(self.running.process.pid)
        return [int(pid) for pid, parent, args in rows if parent == launcher and kind in args]

    def kill(self, victim):
        if victim == "launcher":
            self.running.process.kill()
            self.start_again()
        elif victim in ("web", "worker"):
            for leader in self.children(f"child {victim}") or pytest.fail(f"No {victim} runs"):
                os.killpg(leader, signal.SIGKILL)
        else:
            os.kill(self.installation.server_pid(victim), signal.SIGKILL)


def test_kill_minus_nine_of_each_process(installation):
    shop = Workshop(installation)
    with shop.results_held_up(), pytest.raises(HTTPError, match="503"):  # it does not wait for long
        shop.admin.call("DELETE", "runs/demo/")
    victims = ["web", "worker", "redis", "postgresql", "launcher"]
    for victim in victims:
        with shop.annotating():
            with shop.results_held_up():
                jobs = shop.start_jobs(victim)
                shop.wait_for(jobs, {"running"})
                shop.kill(victim)
            shop.wait_for(jobs)
        shop.assert_no_answer_is_lost()
        assert shop.states(jobs) == {"done"}, victim
        assert shop.admin.call("GET", f"corpora/{victim}/")["tokens"] == COPIES * shop.demo_tokens

    installation.stop()
    assert not any(map(installation.server_pid, ["postgresql", "redis"]))


def test_a_full_disk(installation, small_disk):
    small_disk(installation.home, 250 * 2**20)
    shop = Workshop(installation)
    ballast, stored = installation.home / "ballast", set(installation.home.glob("store/*/*"))
    with shop.annotating():
        wait_until(lambda: shop.acknowledged)
        fill(ballast)
        assert not is_healthy(shop.running.address)
        source = installation.home / "import" / "large.conllu"
        failed = installation.run("corpus", "add", "large", source, check=False)
    assert failed.returncode == 1
    assert "No space left on device" in failed.stderr

    installation.stop()
    fill(ballast, leaving=RESERVED_BYTES - 2**20)
    shop.start_again()
    assert shop.annotator.answer_next("demo"), "the reserve is there for answers"
    ballast.unlink()
    shop.assert_no_answer_is_lost()
    assert set(installation.home.glob("store/*/*")) == stored
    jobs = shop.start_jobs("large")
    shop.wait_for(jobs)
    assert shop.states(jobs) == {"done"}
    installation.stop()
