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
        yield Files([uploads.importable_path(importable)] if importable else [])
        return
    key = uploads.stage(uploaded)
    try:
        yield Files(sorted(uploads.folder_of(key).iterdir()), key)
    except BaseException:
        uploads.discard(key)
        raise
