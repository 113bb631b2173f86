"""The two ways in which files reach the server from a browser: uploads and the import folder."""

import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from huwic_base.errors import BadInput, NotFound

ABANDONED_AFTER_SECONDS = 24 * 60 * 60


class KeptFile(UploadedFile):
    """A file of an earlier upload, in the place of one that the browser did not send again."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.open("rb"), path.name, size=path.stat().st_size)
        self.path = path


def stage(files: Iterable[UploadedFile]) -> str:
    """Keep uploaded files, under their own names, until a job has read them. Gives their key."""
    key = uuid4().hex
    storage = FileSystemStorage(_uploads() / key)
    try:
        for file in files:
            if isinstance(file, KeptFile):  # it may have gigabytes
                (_uploads() / key).mkdir(exist_ok=True)
                os.link(file.path, _uploads() / key / file.path.name)
            else:
                storage.save(file.name, file)
    except BaseException:
        discard(key)
        raise
    return key


def exists(key: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", key)) and (_uploads() / key).is_dir()


def folder_of(key: str) -> Path:
    if not exists(key):
        raise NotFound(_("These files are no longer on the server. Upload them again."))
    return _uploads() / key


def discard(key: str) -> None:
    if exists(key):
        shutil.rmtree(_uploads() / key, ignore_errors=True)


def keep_for(key: str, seconds: int) -> None:
    """Let the upload count as abandoned that long from now, by setting its age."""
    if exists(key):
        modified = time.time() + seconds - ABANDONED_AFTER_SECONDS
        os.utime(_uploads() / key, (modified, modified))


def discard_abandoned(*, in_use: Set[str]) -> None:
    """Delete old uploads that no job needs, and the temporary files of killed processes."""
    long_ago = time.time() - ABANDONED_AFTER_SECONDS
    for path in (*_uploads().glob("*"), *settings.WORK_FOLDER.glob("tmp*")):
        with suppress(FileNotFoundError):  # its job has just ended, or another worker was quicker
            if path.name not in in_use and path.stat().st_mtime < long_ago:
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()


def _uploads() -> Path:
    return settings.WORK_FOLDER / "uploads"


def importable_names() -> list[str]:
    """The files and folders at the top of the import folder."""
    return sorted(path.name for path in settings.IMPORT_FOLDER.glob("[!.]*") if path.exists())


def importable_path(name: str) -> Path:
    """A path below the import folder. Links that the server's owner put there are followed."""
    relative = Path(name)
    if relative.is_absolute() or ".." in relative.parts or not relative.parts:
        raise BadInput(_("“{name}” is not inside the import folder.").format(name=name))
    if not (settings.IMPORT_FOLDER / relative).exists():
        raise BadInput(_("The import folder holds no “{name}”.").format(name=name))
    return settings.IMPORT_FOLDER / relative


@dataclass(frozen=True)
class Files:
    paths: Sequence[Path]
    upload: str = ""
    """The key of the upload that they are in, if any, for the job to delete."""

    def as_arguments(self) -> list[str]:
        return [str(path.absolute()) for path in self.paths]


@contextmanager
def received(uploaded: Sequence[UploadedFile], importable: str) -> Iterator[Files]:
    """The files of a request, if any. An error in the block deletes the upload."""
    if uploaded and importable:
        raise BadInput(_("Upload, or choose from the import folder, but not both."))
    if not uploaded:
        yield received_earlier("", importable)
        return
    key = stage(uploaded)
    try:
        yield received_earlier(key, "")
    except BaseException:
        discard(key)
        raise


def received_earlier(upload: str, importable: str) -> Files:
    """The files of an earlier request, such as a preview. An error does not delete them."""
    if upload:
        return Files(sorted(folder_of(upload).iterdir()), upload)
    return Files([importable_path(importable)] if importable else [])
