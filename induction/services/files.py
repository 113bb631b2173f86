"""The files that a job is to read, from whichever entrance they come."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from huwic_base import uploads
from huwic_base.errors import BadInput


@dataclass(frozen=True)
class Files:
    paths: Sequence[Path]
    upload: str = ""
    """The key of the upload that they are in, if any, for the job to delete when it ends."""

    def as_arguments(self) -> list[str]:
        return [str(path.absolute()) for path in self.paths]


@contextmanager
def received(uploaded: Sequence[UploadedFile], importable: str) -> Iterator[Files]:
    """What a page or the API was given, perhaps nothing. A refusal discards the upload."""
    if uploaded and importable:
        raise BadInput(_("Upload, or choose from the import folder, but not both."))
    if not uploaded:
        yield received_earlier("", importable)
        return
    key = uploads.stage(uploaded)
    try:
        yield received_earlier(key, "")
    except BaseException:
        uploads.discard(key)
        raise


def received_earlier(upload: str, importable: str) -> Files:
    """The files of an earlier request, as after a preview. A refusal leaves the upload alone."""
    if upload:
        return Files(sorted(uploads.folder_of(upload).iterdir()), upload)
    return Files([uploads.importable_path(importable)] if importable else [])
