"""Adding and changing people, and their secrets."""

import secrets

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from huwic_base.accounts import audit
from huwic_base.accounts.models import Invitation, Role, Token, User
from huwic_base.errors import BadInput, NotFound, Refused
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
    check_is_switched_on(user)
    password = "-".join(get_random_string(5, PASSWORD_LETTERS) for _group in range(3))
    set_password(user, password)
    return password


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Shut out whoever knew the old one. Django itself ends the logins that were made with it."""
    user.set_password(password)
    user.save(update_fields=["password"])
    _revoke_tokens_and_links(user)


@transaction.atomic
def change_user(user: User, *, role: str, is_active: bool) -> None:
    admins = list(User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True))
    if admins == [user] and not (role == Role.ADMIN and is_active):
        raise Refused(_("{name} is the only admin. Make another one first.").format(name=user))
    user.refresh_from_db()
    if (role, is_active) == (user.role, user.is_active):
        return
    if role != user.role:
        audit.describe("role", f"{user}: {role}")
    if is_active != user.is_active:
        audit.describe("switched on" if is_active else "switched off", user.username)
        _revoke_tokens_and_links(user)
        _sign_out_everywhere(user)
    user.role, user.is_active = Role(role), is_active
    user.save(update_fields=["role", "is_active"])
    user_changed.send(User, user=user)


def _revoke_tokens_and_links(user: User) -> None:
    user.tokens.all().delete()
    Invitation.objects.filter(user=user).delete()


def _sign_out_everywhere(user: User) -> None:
    live = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    own = [each.pk for each in live if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=own).delete()


def check_is_switched_on(user: User) -> None:
    if not user.is_active:
        raise Refused(_("{name} is switched off. Switch them on first.").format(name=user))


def issue_token(user: User) -> str:
    check_is_switched_on(user)
    secret = secrets.token_hex(24)
    user.tokens.create(digest=Token.digest_of(secret), hint=secret[:6])
    return secret


def revoke_token(user: User, token_id: int) -> None:
    token = user.tokens.filter(pk=token_id).first()
    if token is None:
        message = _("{name} has no token with the id {id}.")
        raise NotFound(message.format(name=user, id=token_id))
    audit.describe("revoked token", f"{user}: {token}")
    token.delete()
