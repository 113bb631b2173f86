"""Deleting a row, unless other rows depend on it."""

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from huwic_base.errors import Refused
from huwic_base.models import Named

MAX_LISTED = 8


@transaction.atomic
def delete_unless_used(thing: Named) -> None:
    try:
        thing.delete()
    except ProtectedError as error:
        users = sorted(f"{user._meta.verbose_name} “{user}”" for user in error.protected_objects)
        listed = ", ".join(users[:MAX_LISTED]) + (", …" if len(users) > MAX_LISTED else "")
        message = _("“{name}” cannot be deleted while these depend on it: {users}.")
        raise Refused(message.format(name=thing.name, users=listed)) from None
