"""Work on a whole inventory gives the same result at once, or as a job."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job
from huwic_base.jobs.services import cancel
from huwic_base.web.lock_waits import limit_lock_waits
from induction.review.models import Inventory
from induction.review.services import launching
from induction.review.services.entries import lock_all
from tests.fixtures.inventories import CLIQUES
from tests.fixtures.locks import held_elsewhere

BASE = "/api/v1/inventories/"


@pytest.fixture
def client(client_of, linguist):
    return client_of(linguist)


@pytest.fixture
def nothing_is_quick(monkeypatch):
    def switch():
        for limit in ("QUICK_ADJECTIVES", "QUICK_BYTES"):
            monkeypatch.setattr(launching, limit, 0)

    return switch


def test_a_job_s_result_is_the_reply_of_quick_work(client, demo_run, finish_job, nothing_is_quick):
    def work_through(result_of):
        def send(route, method="post", form="json", **body):
            return result_of(getattr(client, method)(BASE + route, body, format=form))

        file = SimpleUploadedFile("a list.txt", CLIQUES.encode())
        results = [
            send("", name="made", run="first", top=2),
            send("", form="multipart", name="typed", file=file),
            send("typed/evidence/", "put", corpora=["demo"], vectors=None, vague_nouns=["idő"]),
            send("made/merge/", "get", run="first"),
            send("made/merge/", run="first"),
            send("typed/bulk/", "get", action="reject_open"),
            send("typed/bulk/", action="reject_open", expected=4),
        ]
        results.append(send(f"typed/bulk/{results[-1].pop('id')}/undo/"))
        assert Inventory.objects.named("typed").batches.get().author.username == "linguist"
        Inventory.objects.all().delete()
        return results

    def at_once(reply):
        assert reply.status_code in (200, 201)
        return reply.json()

    def as_job(reply):
        assert reply.status_code == 202
        job = Job.objects.get(pk=reply.json()["id"])
        result = finish_job(job)
        assert job.progress().percent > 0
        return result

    jobs = Job.objects.count()
    replies = work_through(at_once)
    assert Job.objects.count() == jobs
    nothing_is_quick()
    assert work_through(as_job) == replies


def test_the_pages_show_the_job_and_then_what_it_did(
    client, typed_inventory, demo_run, finish_job, nothing_is_quick
):
    nothing_is_quick()
    reply = client.post("/inventories/typed/merge/", {"run": "first"})
    job = Job.objects.get(kind="merge-run")
    assert reply.url == job.get_absolute_url()
    assert "Merging a run into typed" in client.get("/inventories/typed/").text
    finish_job(job)
    onward = client.get(reply.url, headers={"HX-Request": "true"})["HX-Redirect"]
    page = client.get(onward, follow=True).text
    assert "No decision changed." in page
    assert "Merging a run into typed" not in page


def test_a_long_log_is_cut_with_a_link_to_the_rest(
    client, typed_inventory, demo_run, finish_job, nothing_is_quick, monkeypatch
):
    nothing_is_quick()
    address = client.post("/inventories/typed/merge/", {"run": "first"}).url
    finish_job(Job.objects.get(kind="merge-run"))
    monkeypatch.setattr(Job, "log_lines", lambda job: [f"line {number}" for number in range(6)])
    page = client.get(f"{address}?onward", follow=True).text
    assert "line 3" in page
    assert f'<a href="{address}">Further messages: 2</a>' in page


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_merge_or_its_preview_starts_again_with_its_run(
    client, typed_inventory, demo_run, nothing_is_quick, method
):
    nothing_is_quick()
    getattr(client, method)("/inventories/typed/merge/", {"run": "first"})
    cancel(Job.objects.latest("pk"))
    again = client.get(Job.objects.latest("pk").restart_url)
    assert again.context["form"]["run"].value() == "first"
    assert "The job was cancelled." in again.text


def test_a_bulk_action_starts_again_with_a_new_preview(
    client, typed_inventory, finish_job, nothing_is_quick
):
    nothing_is_quick()
    client.get("/inventories/typed/bulk/?action=reject_open")
    finish_job(previewing := Job.objects.latest("pk"))
    shown = client.get(previewing.result_url).url
    client.post(shown, {"expected": 1}, headers={"Referer": shown})
    cancel(Job.objects.latest("pk"))
    client.get(Job.objects.latest("pk").restart_url)
    assert Job.objects.latest("pk").kind == "preview-bulk-action"


@pytest.mark.parametrize("page", ["merge/?run=first", "bulk/?action=reject_open&order=alphabet"])
def test_a_job_s_preview_is_the_page_of_a_quick_one(
    client, typed_inventory, demo_run, finish_job, nothing_is_quick, page
):
    def table(reply):
        return reply.text[reply.text.index('<table class="queue">') : reply.text.index("</table>")]

    quick = client.get(f"/inventories/typed/{page}")
    nothing_is_quick()
    reply = client.get(f"/inventories/typed/{page}")
    job = Job.objects.get(kind__startswith="preview")
    assert reply.url == job.get_absolute_url()
    finish_job(job)
    assert table(client.get(job.result_url, follow=True)) == table(quick)
    assert len(quick.context["page"]) == min(quick.context["page"].paginator.count, 50) > 1


def test_a_refused_job_changes_nothing(client, typed_inventory, finish_job, nothing_is_quick):
    nothing_is_quick()
    client.post(f"{BASE}typed/bulk/", {"action": "reject_open", "expected": 3}, "json")
    with pytest.raises(HuwicError, match="4 adjectives, not 3"):
        finish_job(Job.objects.get())
    assert {row.state for row in typed_inventory.adjectives.all()} == {"open"}


def test_a_command_does_its_job_itself(huwic, demo_run, nothing_is_quick):
    quick = huwic("inventory", "create", "quick", "--run", "first", "--json")
    nothing_is_quick()
    assert huwic("inventory", "create", "slow", "--run", "first", "--json") == quick
    assert Job.objects.get(kind="create-inventory").foreground


@pytest.mark.django_db(transaction=True)
def test_a_request_is_refused_while_a_job_holds_the_inventory(client, noisy, monkeypatch):
    monkeypatch.setattr("huwic_base.web.lock_waits.MAX_WAIT", "10ms")
    url = f"/api/v1{noisy.get_absolute_url()}edits/"
    edit = {"version": 0, "action": "accept", "sense": 1}
    limit_lock_waits(connection)
    try:
        with held_elsewhere(lambda: list(lock_all(noisy.inventory))):
            refused = client.post(url, edit, "json")
            form = client.post("/inventories/typed/settings/", {"vague_nouns": "izé, bigyó"})
    finally:
        connection.close()
    assert (refused.status_code, refused["Retry-After"]) == (503, "2")
    assert "Try again" in refused.json()["detail"]
    assert "Try again" in form.text
    assert "izé, bigyó" in form.text
    assert client.post(url, edit, "json").status_code == 200
