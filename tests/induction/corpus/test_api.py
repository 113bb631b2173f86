import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from huwic_base.jobs.models import Job
from tests.fixtures.texts import TEXTS, tarred, treebank, written_as


@pytest.fixture
def api(admin, client_of):
    return client_of(admin)


def upload(format_):
    return SimpleUploadedFile(f"a.{format_}", written_as(format_).encode())


def test_preview_then_add_then_search(api, finish_job):
    files = [upload("conllu"), upload("slash")]
    preview = api.post("/api/v1/corpus-previews/", {"file": files}, format="multipart").json()
    assert [(s["format"], s["tagset"]) for s in preview["samples"]] == [
        ("conllu", "ud"),
        ("slash", "emmorph"),
    ]
    assert [sentence["text"] for sentence in preview["samples"][1]["sentences"]] == TEXTS

    wanted = {"name": "két fájl", "upload": preview["upload"], "licence": "CC0"}
    accepted = api.post("/api/v1/corpora/", wanted, format="json")
    assert finish_job(Job.objects.get(pk=accepted.json()["id"]))["occurrences"] == 6

    url = "/api/v1/corpora/két fájl/"
    patched = api.patch(url, {"citation": "Kitalált"}, format="json").json()
    assert (patched["licence"], patched["citation"]) == ("CC0", "Kitalált")
    page = api.get(f"{url}concordance/?adjective=Erős&noun=kávé&page_size=3&page=2").json()
    [line] = page["results"]
    assert (page["count"], line["document"], line["number"]) == (4, "a.slash", 3)
    assert line["text"][line["start"] : line["noun_end"]] == "erős kávé"
    lemmas = api.get(f"{url}lemmas/?pos=VERB&limit=1").json()
    assert lemmas == {"lemmas": [{"lemma": "fúj", "count": 2}]}


def test_an_uploaded_tar_archive(api, finish_job):
    file = SimpleUploadedFile("ud.tar.gz", tarred(treebank()))
    preview = api.post("/api/v1/corpus-previews/", {"file": file}, format="multipart").json()
    assert (preview["files"], len(preview["samples"])) == (1, 1)
    wanted = {"name": "ud", "upload": preview["upload"]}
    accepted = api.post("/api/v1/corpora/", wanted, format="json")
    assert finish_job(Job.objects.get(pk=accepted.json()["id"]))["tokens"] == 42


def test_adding_from_the_import_folder(api, finish_job, settings, tmp_path):
    settings.IMPORT_FOLDER = tmp_path
    (tmp_path / "a.xml").write_text(written_as("tei"))
    accepted = api.post("/api/v1/corpora/", {"name": "a", "path": "a.xml"}, format="json")
    assert finish_job(Job.objects.get(pk=accepted.json()["id"]))["tokens"] == 21


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "Choose the files"),
        ({"path": "../store"}, "not inside the import folder"),
        ({"tagset": "kr"}, "Choose from: ud"),
    ],
)
def test_refusals(api, body, cause):
    reply = api.post("/api/v1/corpora/", {"name": "a", **body}, format="json")
    assert (reply.status_code, Job.objects.count()) == (400, 0)
    assert cause in reply.json()["detail"]


@pytest.mark.usefixtures("nerkor_online")
def test_download(api, finish_job):
    accepted = api.post("/api/v1/corpus-downloads/", {"corpus": "nerkor"}, format="json")
    assert finish_job(Job.objects.get(pk=accepted.json()["id"]))["name"] == "nerkor"
