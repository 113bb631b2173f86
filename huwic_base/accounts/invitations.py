"""Links that let someone make an account, or choose a new password."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from huwic_base.accounts import audit, services
from huwic_base.accounts.models import Invitation, Token, User
from huwic_base.errors import NotFound

VALID_DAYS = 7

invitation_accepted = Signal()
"""Sent with `invitation` and `user`, before a newcomer's invitation is deleted."""


def invite(*, role: str, user: User | None = None, note: str = "") -> tuple[Invitation, str]:
    """An invitation and its secret. With a `user`, it replaces that person's earlier ones."""
    if user:
        services.check_is_switched_on(user)
        audit.describe("password link", user.username)
        Invitation.objects.filter(user=user).delete()
    secret = secrets.token_urlsafe(24)
    invitation = Invitation.objects.create(
        digest=Token.digest_of(secret),
        role=role,
        user=user,
        note=note,
        hint=secret[-6:],
        expires_at=timezone.now() + timedelta(days=VALID_DAYS),
    )
    return invitation, secret


def valid_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).exclude(user__is_active=False)


def revoke(invitation_id: int) -> None:
    Invitation.objects.filter(pk=invitation_id).delete()


def valid_invitation(secret: str) -> Invitation:
    try:
        return valid_invitations().get(digest=Token.digest_of(secret))
    except Invitation.DoesNotExist:
        raise _invalid_link_error() from None


@transaction.atomic
def accept(invitation: Invitation, *, name: str, password: str) -> User:
    if not Invitation.objects.select_for_update().filter(pk=invitation.pk).exists():
        raise _invalid_link_error()
    user = invitation.user or services.add_user(name=name, role=invitation.role)[0]
    services.set_password(user, password)
    if invitation.user:
        audit.record("password by link", user=user)
    else:
        audit.record("joined", invitation.role, user=user)
    invitation_accepted.send(Invitation, invitation=invitation, user=user)
    invitation.delete()
    return user


def _invalid_link_error() -> NotFound:
    return NotFound(_("This link has been used or has expired. Ask an admin for a new one."))
