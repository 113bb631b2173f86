"""What earlier versions stored opens whole, and can be worked on."""

import hashlib
import json
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import lxml.html
import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import resolve

from annotation.campaigns.models import Campaign
from huwic_base.accounts.models import User
from huwic_base.jobs import upkeep
from huwic_base.jobs.models import Job
from huwic_base.jobs.queues import Queue
from huwic_site.backup.archive import restore_backup
from huwic_site.migration_state import has_unapplied_migrations
from huwic_site.upgrade import upgrade_database
from induction.review.models import Inventory
from induction.review.selectors.findings import has_outdated_findings
from tests.fixtures.installations import create_database

BACKUPS = sorted(Path(__file__).parent.glob("earlier_versions/*.zip"))


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


@pytest.fixture
def empty_installation(transactional_db, settings, monkeypatch, tmp_path):
    settings.STORE_FOLDER = tmp_path / "store"
    settings.STORE_FOLDER.mkdir()
    with monkeypatch.context() as patch:
        patch.setenv("HUWIC_HOME", str(tmp_path))
        patch.setitem(connection.settings_dict, "NAME", create_database())
        connection.close()
        yield
        connection.close()


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda backup: backup.stem)
def test_everything_is_there_and_work_goes_on(
    backup, empty_installation, huwic, client_of, finish_job, tmp_path
):
    then = json.loads(backup.with_suffix(".json").read_text(encoding="utf-8"))
    restore_backup(backup)
    assert has_unapplied_migrations()
    upgrade_database()
    assert not has_unapplied_migrations()

    assert {name: rows_in_table_of(name) for name in then["rows"]} == then["rows"]
    for command, text in then["printed"].items():
        assert huwic(*command.split()) == text
    for command, figures in then["figures"].items():
        now = huwic(*command.split(), "--json")
        assert {name: now[name] for name in figures} == pytest.approx(figures)
    for released, digest in then["released"].items():
        campaign, form, file = released.split()
        huwic("export", campaign, tmp_path / campaign, "--format", form, "--release", 1)
        assert hashlib.sha256((tmp_path / campaign / file).read_bytes()).hexdigest() == digest
        assert huwic("systems", "table", campaign, "--release", 1, "--json")["items"]

    demo = Campaign.objects.named("demo")
    assert (demo.inventories.get().name, demo.corpora.get().name) == ("demo", "demo")
    assert demo.inventories.get().run_records.exists()
    assert demo.origin.recipe.difficulty == "any"
    assert all(job.result_url for job in Job.objects.filter(state="done"))

    for export in then.get("unchanged", ()):
        campaign, *options = export.split()
        old, new = tmp_path / f"{campaign}-old", tmp_path / f"{campaign}-new"
        for _twice in range(2):
            assert huwic("export", campaign, new, *options, "--json")["version"] == 2
        huwic("export", campaign, old, *options[:2], "--release", 1)
        assert items_in(new) == items_in(old) != []
        assert (new / "croissant.json").exists()
        assert not (old / "croissant.json").exists()
    if "unchanged" in then:
        assert huwic("systems", "table", "topped", "--json")["rows"]
    for job in Job.objects.filter(pk__in=then.get("queued", ())).order_by("pk"):
        assert finish_job(job), job.kind
    assert not Job.objects.exclude(state="done").exists()
    assert has_outdated_findings(demo.inventories.get())
    for _outdated in filter(has_outdated_findings, Inventory.objects.all()):
        upkeep.do_chores(Queue.SHORT)
        finish_job(Job.objects.get(state="waiting"))
    assert not any(map(has_outdated_findings, Inventory.objects.all()))

    routes = open_every_kind_of_page(client_of(User.objects.named("admin")))
    assert routes >= {"adjective-detail", "vectors-detail", "sweep-detail", "job-detail"}

    for command in (
        "induce later --corpus demo --vectors tiny --method dense --min-adj-freq 8",
        "inventory create later --run classes",
        "pairs generate later --inventory demo --corpus demo",
        f"export demo-scripted {tmp_path}/later --format superglue --release 1",
    ):
        assert any(huwic(*command.split(), "--json").values())
    annotator = client_of(User.objects.named("annotator1"))
    assignment = annotator.post("/api/v1/campaigns/demo/next/").json()["id"]
    answer = annotator.put(f"/api/v1/assignments/{assignment}/answer/", {"label": "same"})
    assert answer.status_code == 200


def test_a_sweep_that_was_under_way_begins_again_on_the_new_scale(empty_installation, finish_job):
    restore_backup(BACKUPS[0].with_name("799857f.zip"))
    with connection.cursor() as cursor:
        cursor.execute(
            """
            UPDATE jobs_job SET state = 'running', foreground = false, arguments = arguments || %s
            WHERE id = (SELECT min(id) FROM jobs_job WHERE kind = 'sweep' AND state = 'done')
            RETURNING id
            """,
            [
                json.dumps(
                    {"name": "begun", "method": "classes", "points": [{"min_likeness": 0.35}]}
                )
            ],
        )
        [job_id] = cursor.fetchone()
    upgrade_database()
    [point] = finish_job(Job.objects.get(pk=job_id))["points"]
    assert point["parameters"] == {"min_likeness": 0.55}


def items_in(folder):
    """What must not change when a release of pairs or of a lexical sample is made again."""
    if not (path := folder / "items.jsonl").exists():
        return [key.read_text() for key in sorted(folder.glob("*.key"))]
    keys = ("idx", "id", "split", "label")
    return [[json.loads(line)[key] for key in keys] for line in path.read_bytes().splitlines()]


def rows_in_table_of(model):
    """Models may have been renamed since. Their tables never are."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {model.replace('.', '_')}")
        return cursor.fetchone()[0]


def open_every_kind_of_page(client):
    """Follow links to each route, once for each thing that has a name. Gives the routes."""
    waiting, seen = ["/"], set()
    while waiting:
        reply = client.get(url := waiting.pop())
        assert reply.status_code < 400, url
        if not reply["Content-Type"].startswith("text/html") or not reply.text.strip():
            continue
        for link in lxml.html.fromstring(reply.text).xpath("//a/@href | //@hx-get"):
            address = urlsplit(urljoin(url, link))
            if not address.scheme:
                route = resolve(unquote(address.path))
                if (kind := (route.url_name, route.kwargs.get("name"))) not in seen:
                    seen.add(kind)
                    waiting.append(address.geturl())
    return {route for route, _name in seen}
