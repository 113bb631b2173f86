import os
from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from playwright.sync_api import expect

from huwic_base import uploads
from huwic_base.errors import HuwicError
from huwic_base.jobs import services, upkeep
from huwic_base.jobs.models import Job
from induction.vectors.models import Vectors
from tests.fixtures.texts import written_as

LATIN_2 = "2 2\nerős 1 0\nhűvös 0 1\n".encode("iso-8859-2")


@pytest.fixture
def cancelled(client_of, admin, django_capture_on_commit_callbacks):
    """Send a form, and cancel the job that it starts."""

    def send(address, fields, **options):
        reply = client_of(admin).post(address, fields, **options)
        job = Job.objects.latest("id")
        assert reply.headers.get("Location") == job.get_absolute_url()
        with django_capture_on_commit_callbacks(execute=True):
            services.cancel(job)
        return job

    return send


def vectors_form():
    return {"name": "old", "file": SimpleUploadedFile("régi.vec", LATIN_2)}


def test_a_failed_import_starts_again_with_its_upload(admin, page_of, finish_job):
    page = page_of(admin)
    page.goto("/new/vectors/")
    page.get_by_label("Name").fill("old")
    file = {"name": "régi.vec", "mimeType": "text/plain", "buffer": LATIN_2}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Add").click()
    page.wait_for_url("**/jobs/**")

    page.context.set_offline(True)
    expect(page.locator("#toast")).to_contain_text("will show how the job stands")
    page.context.set_offline(False)
    first = Job.objects.get()
    with pytest.raises(HuwicError):
        finish_job(first)
    page.get_by_role("link", name="Change and start again").click()
    expect(page.locator("form .notice")).to_have_text(first.error)
    expect(page.locator("form.form")).to_contain_text("régi.vec is still on the server")
    page.get_by_label("Encoding").fill("iso-8859-2")
    page.get_by_role("button", name="Add").click()
    page.wait_for_url("**/jobs/**")
    second = Job.objects.latest("id")
    finish_job(second)
    assert Vectors.objects.get(name="old").words == 2
    assert not first.has_upload
    assert not second.has_upload


def test_a_kept_file_can_be_replaced_or_left_out(cancelled):
    files = {"file": SimpleUploadedFile("a.txt", b"1"), "gold": SimpleUploadedFile("g.txt", b"T")}
    fields = {"name": "pairs", "language": "hu"}
    job = cancelled("/new/campaign/import/", fields | files)
    job = cancelled(job.restart_url, fields | {"file": SimpleUploadedFile("b.txt", b"2")})
    assert {name: path.read_text() for name, path in job.kept_files().items()} == {
        "file": "2",
        "gold": "T",
    }
    job = cancelled(job.restart_url, fields | {"gold-clear": "on"})
    assert (job.form_files, job.arguments["gold"]) == ({"file": "b.txt"}, None)


def test_a_form_of_a_file_alone_is_kept(cancelled, demo_inventory, monkeypatch):
    monkeypatch.setattr("induction.suggestions.services.launching.QUICK_BYTES", 0)
    address = f"/inventories/{demo_inventory.name}/suggestions/{uuid4()}/"
    job = cancelled(address, {"file": SimpleUploadedFile("out.jsonl", b"{}")})
    assert cancelled(job.restart_url, {}).kept_files()["file"].read_text() == "{}"


def test_a_file_that_the_request_reads_is_kept_too(cancelled, client_of, admin, demo_corpus):
    table = SimpleUploadedFile("senses.csv", "word,pos,sense\néles,a,sharp\n".encode())
    fields = {
        "name": "s",
        "ticked": "éles.a",
        "double": 1,
        "single": 1,
        "unannotated": 0,
        "seed": 7,
    }
    job = cancelled("/new/sample/", fields | {"senses": table})
    assert client_of(admin).get(job.restart_url).context["ticked"] == ["éles.a"]
    assert Job.objects.latest("id") == job
    assert cancelled(job.restart_url, fields).arguments == job.arguments
    assert "sharp" in str(job.arguments)


def test_a_corpus_form_outlives_its_upload(cancelled, client_of, admin):
    client = client_of(admin)

    def preview(address):
        file = SimpleUploadedFile("a.conllu", written_as("conllu").encode("cp1250"))
        return client.post(address, {"file": file}).url

    fields = {"name": "a", "language": "hu", "encoding": "cp1250", "licence": "CC0"}
    job = cancelled(preview("/new/corpus/"), fields)
    assert client.get(job.restart_url).context["preview"].files == 1
    assert "Delete them now" in client.get(job.get_absolute_url()).text
    client.post(f"/jobs/{job.pk}/upload/delete/")
    assert not job.has_upload
    again = client.get(preview(client.get(job.restart_url).url))
    assert again.context["form"]["licence"].value() == "CC0"


def test_a_refused_corpus_is_kept_only_while_its_page_is_open(client_of, admin):
    client, htmx = client_of(admin), {"HX-Request": "true"}

    def refused():
        file = SimpleUploadedFile("a.conllu", written_as("conllu").encode("cp1250"))
        address = client.post("/new/corpus/", {"file": file}).url
        assert "fault" in client.get(address).context
        return address, address.rpartition("=")[2]

    def pass_minutes(minutes):
        for key in filter(uploads.exists, keys):
            earlier = uploads.folder_of(key).stat().st_mtime - 60 * minutes
            os.utime(uploads.folder_of(key), (earlier, earlier))
        upkeep.delete_leftovers()
        return [uploads.exists(key) for key in keys]

    (_left, still_open, mended), keys = zip(refused(), refused(), refused(), strict=True)
    client.post(mended, {"encoding": "cp1250"}, headers=htmx)
    assert pass_minutes(10) == [True, True, True]
    client.post(still_open, {"hold": ""}, headers=htmx)
    assert pass_minutes(10) == [False, True, True]
    client.post(still_open, {"discard": ""})
    assert pass_minutes(60) == [False, False, True]


def test_a_corpus_that_cannot_be_opened_is_deleted_at_once(client_of, admin):
    client, file = client_of(admin), SimpleUploadedFile("a.zip", b"PK\3\4 cut short")
    address = client.post("/new/corpus/", {"file": file}).url
    page = client.get(address, follow=True)
    assert page.redirect_chain == [("/new/corpus/", 302)]
    assert "a.zip: it cannot be read" in page.text
    assert not uploads.exists(address.rpartition("=")[2])


def test_an_upload_is_kept_for_a_day_after_its_job(cancelled, client_of, admin):
    job = cancelled("/new/vectors/", vectors_form())
    os.utime(uploads.folder_of(job.upload), (0, 0))
    upkeep.delete_leftovers()
    assert job.has_upload
    Job.objects.update(ended_at=timezone.now() - timedelta(hours=25))
    upkeep.delete_leftovers()
    assert not job.has_upload
    assert client_of(admin).get(job.restart_url).context["form"]["name"].value() == "old"


def test_a_form_is_shown_only_to_who_may_see_its_job(cancelled, client_of, linguist, admin):
    fields = {"name": "pairs", "language": "hu", "file": SimpleUploadedFile("a.txt", b"1")}
    job = cancelled("/new/campaign/import/", fields)
    assert not client_of(linguist).get(job.restart_url).context["form"].is_bound
    assert not client_of(admin).get(f"/new/vectors/?again={job.pk}").context["form"].is_bound


def test_a_button_leads_back_to_its_page(cancelled):
    job = cancelled("/new/corpus/download/nerkor/", {}, HTTP_REFERER="http://testserver/corpora/")
    assert job.restart_url == "/corpora/"


def test_a_name_is_held_until_its_job_ends(client_of, admin, cancelled):
    client = client_of(admin)
    client.post("/new/vectors/", vectors_form())
    refusal = client.post("/api/v1/trainings/", vectors_form()).json()
    assert (refusal["field"], "held by a job" in refusal["detail"]) == ("name", True)
    services.cancel(Job.objects.get())
    cancelled("/new/vectors/", vectors_form())
