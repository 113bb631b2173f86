"""The real command, with its own private servers."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from importlib.metadata import packages_distributions
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2
import pytest

import huwic_site
from huwic_site import __version__
from tests.fixtures.installations import Api, is_healthy
from tests.fixtures.processes import wait_until

SERVERS = ("postgresql", "redis")


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_from_the_first_start_to_ctrl_c_and_again(installation):
    installation.home.mkdir(mode=0o755)
    first = installation.up()
    assert list(first.passwords) == ["admin"]
    assert first.address.startswith("http://127.0.0.1:")
    assert is_healthy(first.address)
    assert all(entry.stat().st_mode & 0o077 == 0 for entry in installation.home.iterdir())
    assert installation.home.stat().st_mode & 0o777 == 0o755

    installation.run("user", "add", "anna", "--role", "annotator")
    assert is_healthy(first.address), "a command must not stop the servers under `up`"
    taken = installation.run("up", "--port", urlsplit(first.address).port, check=False)
    assert "Choose another with --host or --port" in taken.stderr

    installation.stop()
    assert first.process.returncode == 0
    assert not any(map(installation.server_pid, SERVERS))
    assert not is_listening(urlsplit(first.address).port)
    assert not installation.left_behind()
    assert not installation.up().passwords


def test_whatever_is_killed_comes_back(installation):
    running = installation.up()
    for name in SERVERS:
        killed = installation.server_pid(name)
        os.kill(killed, signal.SIGKILL)
        wait_until(lambda: installation.server_pid(name) not in (None, killed))  # noqa: B023
        wait_until(lambda: is_healthy(running.address))

    port = urlsplit(running.address).port
    running.process.kill()
    wait_until(lambda: not is_listening(port))
    assert is_healthy(installation.up(port=port).address)
    installation.stop()
    assert not installation.left_behind()
    assert not any(map(installation.server_pid, SERVERS))


def test_no_module_is_taken_from_the_working_folder(installation):
    folder = installation.home.parent
    for name in {*sys.stdlib_module_names, *packages_distributions()}:
        (folder / f"{name}.py").write_text("open(__file__ + '.ran', 'w').close()")
    address = installation.up().address
    installation.run("health")
    shutil.copy(
        Path(huwic_site.__file__).parent / "demo/corpus/eles.conllu", installation.home / "import"
    )
    api = Api(address, installation.json("user", "token", "admin")["token"])
    job = api.call("POST", "corpora/", {"name": "own", "path": "eles.conllu"})
    wait_until(lambda: api.call("GET", f"jobs/{job['id']}/")["state"] in ("done", "failed"))
    assert not list(folder.glob("*.ran"))
    assert api.call("GET", "corpora/own/")["tokens"]


def test_two_first_commands_at_once_share_the_servers_and_stop_them(installation):
    commands = [installation.start("user", "add", name, "--role", "admin") for name in "ab"]
    assert [command.wait() for command in commands] == [0, 0]
    assert not any(map(installation.server_pid, SERVERS))
    assert installation.json("user", "token", "a")["token"]


def test_help_and_wrong_arguments_start_nothing(installation):
    assert installation.run("--version").stdout == f"huwic {__version__}\n"
    assert "corpus" in installation.run("--help").stdout
    assert installation.run("user", "add", "a", "--role", "king", check=False).returncode == 2
    assert not installation.home.exists()


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("DATABASE_URL", "postgresql:///huwic?host=/no/such/folder", "The database failed"),
        ("DATABASE_URL", "sqlite:///huwic.db", "DATABASE_URL must name a PostgreSQL"),
        ("HUWIC_HOME", "/dev/null/huwic", "/dev/null/huwic: Not a directory"),
        ("HUWIC_TIME_ZONE", "Mars/Olympus", "Mars/Olympus"),
    ],
)
@pytest.mark.parametrize("command", [("user", "token", "a"), ("up", "--port", "0")], ids=str)
def test_a_bad_setting_is_named(installation, variable, value, cause, command):
    installation.environment.update(DATABASE_URL="postgresql:///x", REDIS_URL="redis+socket:///x")
    installation.environment[variable] = value
    failed = installation.run(*command, check=False)
    assert failed.returncode == 1
    assert cause in failed.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('DROP COLLATION "hu-x-icu"', "built with ICU"),
        ("UPDATE pg_database SET encoding = 0 WHERE datname = current_database()", "SQL_ASCII"),
        ("DROP SCHEMA public", "may not create tables"),
    ],
)
def test_an_unfit_database_is_refused_at_the_start(installation, external_servers, change, cause):
    with closing(psycopg2.connect(external_servers["DATABASE_URL"])) as connection, connection:
        connection.cursor().execute(change)
    installation.environment.update(external_servers)
    assert cause in installation.run("up", "--port", 0, check=False).stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_root_leaves_a_users_data_alone_and_starts_a_copy_of_it(installation):
    def owners():
        return {path: path.lstat().st_uid for path in installation.home.rglob("*")}

    installation.run("user", "add", "anna", "--role", "admin")
    subprocess.run(["chown", "-R", "12345", installation.home], check=True)
    before = owners()
    refused = installation.run("user", "token", "anna", check=False)
    assert "belongs to the user 12345" in refused.stderr
    assert owners() == before

    copy = shutil.copytree(installation.home, installation.home.with_name("copy"))
    (copy / "private" / "postgresql").chmod(0o755)
    installation.environment["HUWIC_HOME"] = str(copy)
    assert installation.json("user", "token", "anna")["token"]


@pytest.mark.parametrize(
    "start",
    ["import huwic_site.cli", "import django; django.setup(); import huwic_site.urls"],
    ids=["command", "pages"],
)
def test_heavy_libraries_wait_until_they_are_needed(start):
    report = "import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", f"{start}; {report}"], text=True)
    heavy = {"numpy", "scipy", "polars", "gensim", "matplotlib", "lxml", "openpyxl", "sklearn"}
    assert not heavy & set(loaded.split())
