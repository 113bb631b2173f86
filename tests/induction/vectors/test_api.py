import pickle

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from huwic_base.errors import HuwicError
from huwic_base.jobs.models import Job

VECTORS = "2 2\néles 1 0\nhegyes 1 1\n".encode()


@pytest.fixture
def api(admin, client_of):
    return client_of(admin)


@pytest.fixture
def upload(api):
    def upload(route, content, **fields):
        file = SimpleUploadedFile("adj.vec", content)
        return api.post(f"/api/v1/{route}/", {"name": "own", "file": file, **fields})

    return upload


def job_of(response):
    assert response.status_code == 202, response.json()
    return Job.objects.get(pk=response.json()["id"])


def test_vectors_are_uploaded_searched_and_deleted(api, upload, finish_job):
    finish_job(job_of(upload("vectors", VECTORS)))
    assert api.get("/api/v1/vectors/own/").json()["source"] == "adj.vec"
    nearest = api.get("/api/v1/vectors/own/nearest/", {"word": "éles"}).json()["nearest"]
    assert [row["word"] for row in nearest] == ["hegyes"]
    assert api.get("/api/v1/vectors/own/nearest/?word=nincs").status_code == 404
    assert api.delete("/api/v1/vectors/own/").status_code == 204


def test_an_uploaded_pickle_is_sent_to_the_command_line(upload, finish_job):
    with pytest.raises(HuwicError, match="add it from the command line"):
        finish_job(job_of(upload("vectors", pickle.dumps({}), allow_pickle=True)))


def test_a_refused_upload_is_discarded(upload, settings):
    before = set(settings.WORK_FOLDER.glob("uploads/*"))
    assert upload("vectors", VECTORS, encoding="runic").json()["field"] == "encoding"
    assert set(settings.WORK_FOLDER.glob("uploads/*")) == before


def test_a_path_is_taken_only_from_the_import_folder(api, settings, tmp_path, finish_job):
    settings.IMPORT_FOLDER = tmp_path / "import"
    settings.IMPORT_FOLDER.mkdir()
    for folder in (tmp_path, settings.IMPORT_FOLDER):
        (folder / "adj.vec").write_bytes(VECTORS)
    outside = api.post("/api/v1/vectors/", {"name": "own", "path": "../adj.vec"}, format="json")
    assert outside.status_code == 400
    inside = api.post("/api/v1/vectors/", {"name": "own", "path": "adj.vec"}, format="json")
    assert finish_job(job_of(inside))["words"] == 2


def test_training_on_uploaded_text(upload, finish_job):
    text = " ".join(f"szó{n}" for n in range(300)).encode()
    result = finish_job(job_of(upload("trainings", text, min_count=1, dimensions=4)))
    assert (result["words"], result["dimensions"]) == (300, 4)
