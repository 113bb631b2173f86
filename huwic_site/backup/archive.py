"""The backup file: a ZIP archive of a manifest, a database dump and the store."""

import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from django.conf import settings

from huwic_base.errors import BadFile
from huwic_base.models import block_store_deletions
from huwic_site import __version__
from huwic_site.backup import database
from huwic_site.migration_state import Migration, applied_migrations, known_migrations

FORMAT_VERSION = 1
MANIFEST, DUMP, STORE = "manifest.json", "database.dump", "store"


class Manifest(msgspec.Struct):
    format_version: int
    program_version: str
    migrations: list[Migration]
    has_store: bool


def write_backup(file: Path, *, with_store: bool = True) -> None:
    """Write a backup while people go on working. A failure leaves no file."""
    manifest = Manifest(FORMAT_VERSION, __version__, sorted(applied_migrations()), with_store)
    with (
        _atomic_file(file) as draft,
        tempfile.TemporaryDirectory(dir=settings.WORK_FOLDER) as scratch,
        zipfile.ZipFile(draft, "w") as archive,
        block_store_deletions(),
    ):
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        database.dump(Path(scratch, DUMP))
        archive.write(Path(scratch, DUMP), DUMP)
        # A stored folder never changes, and exists before its row: the dump names no other.
        for path in settings.STORE_FOLDER.rglob("*") if with_store else []:
            with suppress(FileNotFoundError):  # its row was deleted just before the dump
                archive.write(path, STORE / path.relative_to(settings.STORE_FOLDER))


@contextmanager
def _atomic_file(file: Path) -> Iterator[Path]:
    if file.exists():
        raise BadFile(str(file), "It exists already. Choose a new name.")
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.rename(file)
    finally:
        draft.unlink(missing_ok=True)


def restore_backup(file: Path) -> None:
    """Replace everything with the backup. If anything fails, what was there stays."""
    database.check_nobody_else_is_connected()
    with tempfile.TemporaryDirectory(dir=settings.WORK_FOLDER) as name:
        scratch = Path(name)
        manifest = _unpack(file, scratch)
        restored = _stored_folders(scratch / STORE)
        # Folders have unique names, so old and new can stand side by side until the rows change.
        for folder in restored - _stored_folders(settings.STORE_FOLDER):
            (settings.STORE_FOLDER / folder).parent.mkdir(exist_ok=True)
            (scratch / STORE / folder).rename(settings.STORE_FOLDER / folder)
        database.replace_with(scratch / DUMP)
    if manifest.has_store:
        for folder in _stored_folders(settings.STORE_FOLDER) - restored:
            shutil.rmtree(settings.STORE_FOLDER / folder)


def _stored_folders(store: Path) -> set[Path]:
    return {folder.relative_to(store) for folder in store.glob("*/*")}


def _unpack(file: Path, folder: Path) -> Manifest:
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = _readable_manifest(file, archive.read(MANIFEST))
            needed = sum(member.file_size for member in archive.infolist())
            if needed > shutil.disk_usage(folder).free:
                raise BadFile(str(file), f"It needs {needed // 2**20:,} MiB, more than is free.")
            archive.extractall(folder)  # which checks every file's CRC
    except (zipfile.BadZipFile, KeyError, msgspec.DecodeError) as error:
        cause = f"It is damaged, or no backup of this program ({error})."
        raise BadFile(str(file), cause) from None
    return manifest


def _readable_manifest(file: Path, text: bytes) -> Manifest:
    manifest = msgspec.json.decode(text, type=Manifest)
    unknown = set(manifest.migrations) - known_migrations()
    if manifest.format_version > FORMAT_VERSION or unknown:
        cause = f"It was made by a newer version ({manifest.program_version}). Upgrade the program."
        raise BadFile(str(file), cause)
    return manifest
