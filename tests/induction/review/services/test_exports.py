"""A large inventory is exported by a job, whose file is kept for a day."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from huwic_base.jobs import upkeep, waiting
from huwic_base.jobs.models import Job
from huwic_base.jobs.queues import Queue
from induction.core.review.edits.decisions import Accept
from induction.core.review.formats.registry import FORMATS
from induction.review.selectors.exporting import export
from tests.fixtures.inventories import edit

API = "/api/v1/inventories/typed/export/"


@pytest.fixture
def client(client_of, linguist, noisy, monkeypatch):
    """The inventory's four words are quick to export, but not with their history."""
    monkeypatch.setattr("induction.review.selectors.exporting.QUICK_ROWS", 4)
    edit(noisy, Accept(1))
    return client_of(linguist)


def test_the_page_leads_through_a_job_to_the_file(client, typed_inventory, finish_job):
    assert client.get("/inventories/typed/export/?as=txt").text.startswith("zajos : ")
    reply = client.get("/inventories/typed/export/?as=json")
    job = Job.objects.get()
    assert reply.url == job.get_absolute_url()
    finish_job(job)
    address = typed_inventory.exports.get().get_absolute_url()
    assert f'href="{address}"' in client.get(job.result_url).text
    file = client.get(address)
    assert file["Content-Disposition"] == 'attachment; filename="typed.json"'
    assert file.getvalue() == export(typed_inventory, "json")


@pytest.mark.parametrize("has_worker", [True, False])
def test_get_gives_the_file_at_any_size_and_keeps_none(
    client, typed_inventory, finish_job, monkeypatch, has_worker
):
    if has_worker:
        monkeypatch.setattr(waiting, "lacks_worker", lambda job: False)
        worker = SimpleNamespace(sleep=lambda seconds: finish_job(Job.objects.get()))
        monkeypatch.setattr(waiting, "time", worker)
    assert client.get(API).getvalue() == export(typed_inventory, "json")
    assert (Job.objects.get().state, typed_inventory.exports.count()) == ("done", 0)


def test_get_gives_the_error_of_a_job_that_fails(client, monkeypatch):
    monkeypatch.setitem(FORMATS, "json", replace(FORMATS["json"], max_bytes=100))
    refused = client.get(API)
    assert refused.status_code == 409
    assert "could not be imported again" in refused.json()["detail"]


def test_a_file_that_has_gone_is_not_found(client, typed_inventory, finish_job):
    client.post(API)
    address = f"{API}{finish_job(Job.objects.get())['id']}/"
    typed_inventory.exports.get().file.unlink()
    assert client.get(address).status_code == 404


def test_post_gives_a_job(client, typed_inventory, finish_job):
    assert client.post(API, {"as": "doc"}, "json").status_code == 400
    assert client.post(API, {"as": "xlsx"}, "json").status_code == 202
    made = finish_job(Job.objects.get())
    assert client.get(f"{API}{made['id']}/").getvalue() == export(typed_inventory, "xlsx")


def test_a_file_is_deleted_after_a_day(
    client, typed_inventory, finish_job, django_capture_on_commit_callbacks
):
    client.post(API)
    address = f"{API}{finish_job(Job.objects.get())['id']}/"
    upkeep.do_chores(Queue.SHORT)
    folder = typed_inventory.exports.get().path
    typed_inventory.exports.update(created_at="2020-01-01T00:00Z")
    with django_capture_on_commit_callbacks(execute=True):
        upkeep.do_chores(Queue.SHORT)
    assert (folder.exists(), client.get(address).status_code) == (False, 404)
