import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from huwic_base import uploads
from huwic_base.errors import BadInput, NotFound


def test_files_of_one_name_are_both_kept():
    key = uploads.stage([SimpleUploadedFile("a.conllu", text) for text in (b"1", b"2")])
    assert sorted(file.read_text() for file in uploads.folder_of(key).iterdir()) == ["1", "2"]


def test_only_old_uploads_that_no_job_needs_are_discarded():
    old, needed, fresh = (uploads.stage([SimpleUploadedFile("a", b"1")]) for _ in range(3))
    for key in (old, needed):
        os.utime(uploads.folder_of(key), (0, 0))
    uploads.discard_abandoned(in_use={needed})
    assert uploads.folder_of(needed).is_dir()
    assert uploads.folder_of(fresh).is_dir()
    with pytest.raises(NotFound):
        uploads.folder_of(old)


def test_old_temporary_files_are_swept(settings):
    old, fresh = settings.WORK_FOLDER / "tmp1.upload", settings.WORK_FOLDER / "tmp2.upload"
    old.touch(), fresh.touch(), os.utime(old, (0, 0))
    uploads.discard_abandoned(in_use=set())
    assert (old.exists(), fresh.exists()) == (False, True)


@pytest.mark.parametrize("name", ["../private/secret-key", "/", ".", "a/../../private"])
def test_the_import_folder_cannot_be_left(name):
    with pytest.raises(BadInput, match="not inside the import folder"):
        uploads.importable_path(name)
