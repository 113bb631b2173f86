import json
import signal
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import psycopg2
import pytest

from huwic_base.errors import Refused
from huwic_base.models import block_store_deletions
from huwic_site.demo.project import CORPUS_FILES
from huwic_site.servers.postgres import Postgres
from huwic_site.servers.programs import installed
from huwic_site.servers.short_paths import short_path_to
from tests.fixtures.installations import Api, Installation
from tests.fixtures.processes import in_parallel, wait_until

EXPORT = ("--format", "jsonl")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A demo, backed up while someone was annotating, and what it held before."""
    folder = tmp_path_factory.mktemp("original")
    installation = Installation(folder / "home")
    try:
        address = installation.up("--demo").address
        installation.run("export", "demo-scripted", folder / "export", *EXPORT)
        keeping = ("--split", "train", "--system", "gold")
        installation.run("score", "demo-scripted", folder / "export/items.jsonl", *keeping)
        installation.agreement = installation.json("agreement", "demo-scripted")
        api = Api(address, installation.json("user", "token", "annotator1")["token"])
        api.answer_next("demo"), api.answer_next("demo")  # the training round
        item, finished = api.answer_next("demo"), Event()

        def keep_changing_the_answer():
            while not finished.is_set():
                for label in ("different", "same"):
                    api.call("PUT", f"assignments/{item}/answer/", {"label": label})

        with ThreadPoolExecutor() as pool:
            working = pool.submit(keep_changing_the_answer)
            backup = installation.run("backup", folder / "backup.zip", check=False)
            finished.set()
            working.result()
        assert backup.returncode == 0, backup.stderr
        in_use = installation.run("restore", folder / "backup.zip", "--replace", check=False)
        assert "The database is in use" in in_use.stderr
    finally:
        installation.stop()
    installation.backup, installation.items = folder / "backup.zip", folder / "export/items.jsonl"
    return installation


def assert_holds_the_same(installation, original, folder):
    assert installation.json("agreement", "demo-scripted") == original.agreement
    assert installation.json("campaign", "status", "demo")["answers_given"] == 1
    installation.run("export", "demo-scripted", folder, *EXPORT, "--release", 1)
    assert (folder / "items.jsonl").read_bytes() == original.items.read_bytes()
    best, *_rest = installation.json("systems", "table", "demo-scripted", "--split", "train")[
        "rows"
    ]
    assert (best["name"], best["accuracy"]) == ("gold", 1)
    draw = ("pairs", "generate", folder.name, "--inventory", "demo", "--corpus", "demo")
    assert installation.json(*draw, "--reuse-sentences")["items"] > 0


def test_from_private_servers_to_external_ones_and_back(
    original, installation, external_servers, tmp_path
):
    assert original.backup.stat().st_mode & 0o077 == 0
    external = Installation(tmp_path / "external")
    external.environment.update(external_servers)
    external.run("restore", original.backup)
    assert_holds_the_same(external, original, tmp_path / "first")
    external.run("backup", tmp_path / "again.zip")

    installation.run("user", "add", "earlier", "--role", "admin")
    assert "--replace" in installation.run("restore", tmp_path / "again.zip", check=False).stderr
    installation.run("restore", tmp_path / "again.zip", "--replace")
    assert_holds_the_same(installation, original, tmp_path / "second")
    assert "no user named" in installation.run("user", "token", "earlier", check=False).stderr


def rewritten(backup, target, name, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


def from_the_future(manifest):
    content = json.loads(manifest)
    return json.dumps({**content, "migrations": [*content["migrations"], ["jobs", "9999_later"]]})


def test_a_bad_backup_is_refused_and_changes_nothing(
    original, installation, external_servers, tmp_path
):
    installation.environment.update(external_servers)
    installation.run("user", "add", "earlier", "--role", "admin")
    short = tmp_path / "short.zip"
    short.write_bytes(original.backup.read_bytes()[:50_000])
    causes = {
        short: "short.zip: It is damaged",
        rewritten(
            original.backup, tmp_path / "a", "manifest.json", from_the_future
        ): "newer version",
        rewritten(original.backup, tmp_path / "b", "database.dump", lambda x: x[:-999]): "failed",
    }
    for file, cause in causes.items():
        assert cause in installation.run("restore", file, "--replace", check=False).stderr
    assert installation.json("user", "token", "earlier")["token"]
    assert not stored_folders(installation)


def stored_folders(installation):
    return {folder.name for folder in installation.home.glob("store/*/*")}


def work_files(installation):
    files = installation.home.glob("work/**/*")
    return [file for file in files if file.is_file() and file.suffix != ".lock"]


def kill_midway(installation, *command, after_commit=False):
    """Kill a command while its pg_dump or psql waits for a table, or once that has gone on."""
    blocked = "FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    # A restore refuses to start beside another client, which a replication connection is not.
    address = installation.environment["DATABASE_URL"]
    with closing(psycopg2.connect(address, replication="database")) as connection:
        cursor = connection.cursor()

        def is_waiting():
            cursor.execute(f"SELECT {blocked}")
            return cursor.rowcount

        cursor.execute("LOCK auth_group")
        process = installation.start(*command)
        wait_until(is_waiting)
        process.send_signal(signal.SIGSTOP)
        if after_commit:
            connection.rollback()
            cursor.execute("LOCK auth_group")  # granted when psql has committed
        else:
            cursor.execute(f"SELECT pg_terminate_backend(pid, 10000) {blocked}")
        process.kill()
        process.wait()


def test_the_next_command_clears_up_after_a_killed_backup_or_restore(
    original, installation, external_servers, tmp_path
):
    installation.environment.update(external_servers)
    installation.run("corpus", "add", "own", CORPUS_FILES[0])
    own, restore = stored_folders(installation), ("restore", original.backup, "--replace")

    for command in [("backup", tmp_path / "killed.zip"), restore]:
        kill_midway(installation, *command)
        assert work_files(installation)
        assert "own" in installation.run("corpus", "list").stdout
        assert (stored_folders(installation), work_files(installation)) == (own, [])
    assert not list(tmp_path.glob("*killed.zip*"))

    kill_midway(installation, *restore, after_commit=True)
    assert own < stored_folders(installation)
    assert "own" not in installation.run("corpus", "list").stdout
    assert not work_files(installation)
    assert not stored_folders(installation) & own
    assert_holds_the_same(installation, original, tmp_path / "restored")


@pytest.mark.parametrize("version", [16, 18])
def test_to_another_version_of_postgresql_and_back(
    version, original, installation, external_servers, tmp_path, monkeypatch
):
    programs = installed(f"postgresql-{version}", [f"postgresql {version}.*"])
    monkeypatch.setattr("huwic_site.servers.base.programs_folder", lambda: programs)
    server = Postgres(tmp_path)
    with short_path_to(tmp_path) as short:
        server.ensure_running(short)
        try:
            with closing(psycopg2.connect(server.url(short))) as connection, connection:
                # conda-forge builds 16 without ICU, and the order of names is not at stake here.
                stand_in = 'CREATE COLLATION IF NOT EXISTS pg_catalog."hu-x-icu" FROM "C"'
                connection.cursor().execute(stand_in)
            installation.environment.update(external_servers, DATABASE_URL=server.url(short))
            installation.run("restore", original.backup)
            installation.run("backup", tmp_path / "again.zip")
        finally:
            server.ask_to_stop()
            server.wait_until_stopped()
    installation.environment.update(external_servers)
    installation.run("restore", tmp_path / "again.zip")
    assert installation.json("agreement", "demo-scripted") == original.agreement


def test_an_upgrade_backs_up_first_and_loses_nothing(original, installation, tmp_path):
    installation.run("restore", original.backup)
    # One of Django's own migrations stands in for one that a later release adds.
    installation.manage("migrate", "sessions", "zero")
    assert not json.loads(installation.run("health", "--json", check=False).stdout)["migrations"]

    assert "Upgrading the database" in installation.run("corpus", "list").stderr

    (kept,) = (installation.home / "backups").iterdir()
    installation.run("restore", kept, "--replace")
    assert_holds_the_same(installation, original, tmp_path / "upgraded")

    later = "INSERT INTO django_migrations (app, name, applied) VALUES ('jobs', '9999', now())"
    installation.manage(
        "shell", "-c", f"from django.db import connection as c; c.cursor().execute({later!r})"
    )
    assert "newer HuWiC Workbench" in installation.run("corpus", "list", check=False).stderr


@pytest.mark.django_db(transaction=True)
def test_nothing_is_deleted_from_the_store_during_a_backup(demo_corpus):
    started, tried = Event(), Event()

    def back_up():
        with block_store_deletions():
            started.set()
            tried.wait(30)

    def delete():
        wait_until(started.is_set)
        with pytest.raises(Refused, match="A backup is being written"):
            demo_corpus.delete()
        tried.set()

    in_parallel(back_up, delete)
    assert demo_corpus.path.is_dir()
