"""Abstract models and fields that both apps build on."""

import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from django.apps import apps
from django.conf import settings
from django.db import IntegrityError, connection, models, transaction
from django.db.models.signals import pre_delete
from django.utils.translation import gettext as _

from huwic_base.errors import BadInput, NotFound, Refused

HUNGARIAN_ORDER = "hu-x-icu"
MAX_NAME_LENGTH = 64
_STORE_LOCK = 0x53746F72  # any number that no other advisory lock uses
_NAME = re.compile(r"[^\W_][\w .+@=-]*")


def clean_name(name: str) -> str:
    """Normalise a name. Refuse one that is unsafe in an address or as a file name."""
    name = unicodedata.normalize("NFC", name.strip())
    if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        message = _(
            "“{name}” cannot be a name. Use up to {length} letters, digits, spaces and "
            ". _ - + @ =, beginning with a letter or digit."
        )
        raise BadInput(message.format(name=name[:80], length=MAX_NAME_LENGTH), field="name")
    return name


def storable(message: str) -> str:
    """Escape NULs and surrogates, which PostgreSQL refuses and quoted input may hold."""
    return str(message).replace("\0", "\\0").encode(errors="backslashreplace").decode()


def lock_until_commit(key: str, *, shared: bool = False) -> None:
    lock = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {lock}(hashtextextended(%s, 0))", [key])


NamedModel = TypeVar("NamedModel", bound="Named")


class NamedQuerySet(models.QuerySet[NamedModel]):
    def named(self, name: str) -> NamedModel:
        found = self.filter(name=unicodedata.normalize("NFC", name.replace("\0", "\ufffd"))).first()
        if found is None:
            message = _("There is no {kind} named “{name}”.")
            raise NotFound(message.format(kind=self.model._meta.verbose_name, name=name))
        return found


class Named(models.Model):
    """Something that users address by the name that they gave it."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True, db_collation=HUNGARIAN_ORDER)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = NamedQuerySet.as_manager()

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def identity(self) -> str:
        """Unlike its name, this never passes to another thing."""
        return f"{self._meta.label_lower}:{self.pk}"

    @property
    def needs_its_sources(self) -> bool:
        """Whether it keeps the things that it refers to from being deleted."""
        return True

    def lock_identity(self, *, shared: bool) -> None:
        """Until the transaction ends. Starting a job shares this lock, and deleting does not."""
        lock_until_commit(self.identity, shared=shared)

    @classmethod
    def free_name(cls, name: str) -> str:
        """Clean a name, and refuse it if it is taken. Call this before long work, to fail early."""
        name = clean_name(name)
        if cls._default_manager.filter(name=name).exists():
            message = _("The name “{name}” belongs to another {kind}. Choose a new one.")
            raise BadInput(message.format(name=name, kind=cls._meta.verbose_name), field="name")
        return name

    @classmethod
    def create_named(cls, name: str, **fields: Any) -> Self:
        name = cls.free_name(name)
        try:
            with transaction.atomic():
                row = cls(name=name, **fields)
                row.save()
                return row
        except IntegrityError:
            cls.free_name(name)  # raises BadInput if somebody has just taken the name
            raise


def still_exists(identity: str) -> bool:
    label, _colon, pk = identity.partition(":")
    return bool(apps.get_model(label).objects.filter(pk=pk).exists())


@contextmanager
def block_store_deletions() -> Iterator[None]:
    """Until the block ends, deleting a `Stored` row is refused. A backup needs this."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_STORE_LOCK])
        yield


class Stored(models.Model):
    """A row with a folder of files, which a job's `Step.keep` put in the store."""

    folder = models.CharField(max_length=200)
    """Relative to the store, so that the data folder can move."""

    class Meta:
        abstract = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        pre_delete.connect(_delete_folder, sender=cls)  # a cascade does not call `delete`

    @property
    def path(self) -> Path:
        return settings.STORE_FOLDER / self.folder


def _delete_folder(instance: Stored, **_signal: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock_shared(%s)", [_STORE_LOCK])
        if cursor.fetchone() != (True,):
            raise Refused(_("A backup is being written. Delete this when it is done."))
    if instance.folder:
        transaction.on_commit(lambda: shutil.rmtree(instance.path, ignore_errors=True))
