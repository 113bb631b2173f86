"""The backup file: a ZIP archive of a manifest, a database dump and the store."""

import os
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings

from huwic_base.errors import BadFile
from huwic_base.models import block_store_deletions
from huwic_site import __version__
from huwic_site.backup import database
from huwic_site.backup.scratch import Journal, StoreChange, scratch_folder
from huwic_site.migration_state import Migration, applied_migrations, known_migrations

FORMAT_VERSION = 1
MANIFEST, DUMP, STORE = "manifest.json", "database.dump", "store"


class Manifest(msgspec.Struct):
    format_version: int
    program_version: str
    migrations: list[Migration]
    has_store: bool
    postgresql_version: int = 17  # the only one whose programs made backups that do not say


def write_backup(file: Path, *, with_store: bool = True) -> None:
    """Write a backup while people go on working. A failure leaves no file."""
    draft = file.absolute().with_name(f".{file.name}.{os.getpid()}")
    with scratch_folder() as scratch:
        if file.exists():
            raise BadFile(str(file), "It exists already. Choose a new name.")
        Journal(draft=str(draft)).write()
        draft.touch(mode=0o600)
        _pack(draft, scratch, with_store=with_store)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.rename(file)


def _pack(file: Path, scratch: Path, *, with_store: bool) -> None:
    migrations, version = sorted(applied_migrations()), database.major_version()
    manifest = Manifest(FORMAT_VERSION, __version__, migrations, with_store, version)
    with zipfile.ZipFile(file, "w") as archive, block_store_deletions():
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        database.dump(scratch / DUMP)
        archive.write(scratch / DUMP, DUMP)
        # A stored folder never changes, and exists before its row: the dump names no other.
        for path in settings.STORE_FOLDER.rglob("*") if with_store else []:
            with suppress(FileNotFoundError):  # its row was deleted just before the dump
                archive.write(path, STORE / path.relative_to(settings.STORE_FOLDER))


def restore_backup(file: Path) -> None:
    """Replace everything with the backup. If anything fails, what was there stays."""
    database.check_nobody_else_is_connected()
    with scratch_folder() as scratch:
        manifest = _unpack(file, scratch)
        present, restored = _stored_folders(settings.STORE_FOLDER), _stored_folders(scratch / STORE)
        superseded = sorted(present - restored) if manifest.has_store else []
        change = StoreChange(database.identity(), sorted(restored - present), superseded)
        Journal(store_change=change).write()
        # Folders have unique names, so old and new can stand side by side until the rows change.
        for folder in change.added:
            (settings.STORE_FOLDER / folder).parent.mkdir(exist_ok=True)
            (scratch / STORE / folder).rename(settings.STORE_FOLDER / folder)
        database.replace_with(scratch / DUMP, dumped_version=manifest.postgresql_version)


def _stored_folders(store: Path) -> set[str]:
    return {str(folder.relative_to(store)) for folder in store.glob("*/*")}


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
