"""Adding and changing people, and their secrets."""

import secrets

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from huwic_base.accounts import audit
from huwic_base.accounts.models import Role, Token, User
from huwic_base.errors import BadInput, Refused
from huwic_base.models import clean_name

# Nothing that is easily misread; three groups of five give 74 bits.
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"

user_changed = Signal()
"""Sent with `user`, after a change of role, or when the person is switched off or on."""


def add_user(*, name: str, role: str) -> tuple[User, str]:
    """The new user, and a random first password."""
    name = clean_name(User.normalize_username(name))
    try:
        with transaction.atomic():
            user = User.objects.create(username=name, role=Role(role))
            return user, reset_password(user)
    except IntegrityError:
        message = _("There is already a user named “{name}”.").format(name=name)
        raise BadInput(message, field="name") from None


def reset_password(user: User) -> str:
    password = "-".join(get_random_string(5, PASSWORD_LETTERS) for _group in range(3))
    user.set_password(password)
    user.save(update_fields=["password"])
    return password


@transaction.atomic
def change_user(user: User, *, role: str, is_active: bool) -> None:
    admins = list(User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True))
    if admins == [user] and not (role == Role.ADMIN and is_active):
        raise Refused(_("{name} is the only admin. Make another one first.").format(name=user))
    user.role, user.is_active = Role(role), is_active
    user.save(update_fields=["role", "is_active"])
    audit.record("role" if is_active else "switched off", f"{user}: {role}")
    user_changed.send(User, user=user)


def issue_token(user: User) -> str:
    secret = secrets.token_hex(24)
    user.tokens.create(digest=Token.digest_of(secret), hint=secret[:6])
    return secret


def revoke_token(user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()
