"""The errors that come of what other people did meanwhile, put into words for users."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.utils.translation import gettext as _
from psycopg2.errors import DeadlockDetected, ForeignKeyViolation, LockNotAvailable

from huwic_base.errors import Busy, NotFound, Refused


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
