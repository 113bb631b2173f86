import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from huwic_base.errors import Refused
from huwic_base.models import block_store_deletions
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
    draw = ("pairs", "generate", folder.name, "--inventory", "demo", "--corpus", "demo")
    assert installation.json(*draw)["items"] > 0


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
