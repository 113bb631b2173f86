"""Wherever the disk fills up, the user is told so, and nothing half written stays."""

import shutil
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from annotation.campaigns.models import Campaign
from huwic_base import disk
from huwic_base.errors import DiskFull, HuwicError
from huwic_site.demo.project import CORPUS_FILES
from induction.corpus.models import Corpus
from tests.fixtures.disks import fill

PAGE = 4096
FULL = "No space left on device. Free some"


@pytest.fixture
def data_disk(small_disk, tmp_path, settings, monkeypatch):
    """Without a reserve, as when the disk fills between two looks at it."""
    folder = small_disk(tmp_path / "disk", 1000 * PAGE)
    settings.WORK_FOLDER, settings.STORE_FOLDER = folder / "work", folder / "store"
    settings.WORK_FOLDER.mkdir(), settings.STORE_FOLDER.mkdir()
    monkeypatch.setattr(disk, "RESERVED_BYTES", 0)
    return folder


def test_a_corpus_is_whole_or_absent_at_whichever_file_the_disk_fills(data_disk, huwic):
    def files_of(name):
        folder = Corpus.objects.get(name=name).path
        return {file.relative_to(folder): file.stat().st_size for file in folder.rglob("*.npy")}

    huwic("corpus", "add", "roomy", CORPUS_FILES[0])
    errors = set()
    for pages in count(1):
        fill(data_disk / "ballast", leaving=pages * PAGE)
        try:
            huwic("corpus", "add", "tight", CORPUS_FILES[0])
            break
        except HuwicError as error:
            errors.add(str(error))
            assert shutil.disk_usage(data_disk).free == pages * PAGE
    assert errors == {str(DiskFull())}
    assert files_of("tight") == files_of("roomy")


def test_jobs_leave_the_reserve_alone_and_health_tells(data_disk, huwic, client, monkeypatch):
    assert client.get("/healthz").json()["disk"]
    monkeypatch.setattr(disk, "RESERVED_BYTES", 1000 * PAGE)
    assert not client.get("/healthz").json()["disk"]
    with pytest.raises(HuwicError, match=FULL):
        huwic("corpus", "add", "tight", CORPUS_FILES[0])


def test_an_upload_to_a_full_disk(data_disk, admin, client_of):
    fill(data_disk / "ballast")
    upload = {"name": "tight", "file": SimpleUploadedFile("a.vec", b"1 1\na 1\n")}
    reply = client_of(admin).post("/api/v1/vectors/", upload)
    assert reply.status_code == 507
    assert reply.json()["detail"].startswith(FULL)


def test_an_import_when_the_databases_disk_is_full(huwic, tmp_path):
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON annotation_item EXECUTE FUNCTION no_room()"
        )
    pairs = tmp_path / "pairs.jsonl"
    pairs.write_text(
        '{"word": "bank", "sentence1": "A bank.", "sentence2": "The bank.", "label": true,'
        ' "start1": 2, "end1": 6, "start2": 4, "end2": 8, "idx": 0}\n'
    )
    with pytest.raises(HuwicError, match=FULL):
        huwic("pairs", "import", "tight", pairs)
    assert not Campaign.objects.exists()
