"""Deleting a thing that nothing depends on, and the errors of those who were still using it."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, transaction
from django.utils.translation import gettext as _
from psycopg2.errors import DeadlockDetected, ForeignKeyViolation, LockNotAvailable

from huwic_base.errors import Busy, NotFound, Refused, first_few
from huwic_base.jobs.models import ACTIVE, Job
from huwic_base.models import Named

MAX_LISTED = 8


@transaction.atomic
def delete_unless_used(thing: Named) -> None:
    thing.lock_identity(shared=False)
    check_unused(thing)  # before locking the row, which a job may hold for long
    thing.refresh_from_db(from_queryset=type(thing).objects.select_for_update())
    check_unused(thing)
    thing.delete()


def check_unused(thing: Named) -> None:
    jobs = Job.objects.filter(state__in=ACTIVE, uses__contains=[thing.identity])
    users = [_("job “{title}”").format(title=job.title) for job in jobs]
    named = _("{kind} “{name}”")
    users += sorted(
        named.format(kind=row._meta.verbose_name, name=row) for row in _dependents(thing)
    )
    if users:
        message = _("“{name}” cannot be deleted while these depend on it: {users}.")
        raise Refused(message.format(name=thing.name, users=first_few(users, MAX_LISTED)))


def _dependents(thing: Named) -> list[Named]:
    """The named things that refer to it. Rows without a name are its parts, and go with it."""
    return [
        row
        for relation in thing._meta.related_objects
        if isinstance(model := relation.related_model, type) and issubclass(model, Named)
        for row in model.objects.filter(**{relation.field.name: thing})
        if row.needs_its_sources
    ]


def explained(error: Exception) -> Exception:
    """The error for users, if this one comes of what others did meanwhile. Otherwise itself."""
    if _is_about_something_gone(error):
        return NotFound(_("Something that this needs has just been deleted."))
    if isinstance(error.__cause__, ForeignKeyViolation | DeadlockDetected):
        return Refused(_("Somebody else changed or deleted this at the same moment. Try again."))
    if isinstance(error.__cause__, LockNotAvailable):
        return Busy()
    return error


def _is_about_something_gone(error: Exception) -> bool:
    if isinstance(error, FileNotFoundError) and error.filename:
        file, store = Path(error.filename), settings.STORE_FOLDER
        return file.is_relative_to(store) and not file.parent.exists()
    # Django raises its bare `DatabaseError` when `save(update_fields=…)` finds no row.
    saved_no_row = type(error) is DatabaseError and error.__cause__ is None
    return saved_no_row or isinstance(error, ObjectDoesNotExist)
