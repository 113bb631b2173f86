"""The audit trail: who changed something, took data out or tried to sign in, and when."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out, user_login_failed
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from huwic_base.accounts.models import AuditEvent, User
from huwic_base.models import storable

MAX_SUBJECT_LENGTH = 500


def record(action: str, subject: str = "", *, user: User | None = None) -> None:
    AuditEvent.objects.create(
        user=user, action=action, subject=storable(subject[:MAX_SUBJECT_LENGTH])
    )


class AuditMiddleware(MiddlewareMixin):
    """Records by route, so that no new route can be forgotten. Bodies are never recorded."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        route = request.resolver_match
        takes_data_out = "attachment" in response.get("Content-Disposition", "")
        if (
            route
            and (request.method not in ("GET", "HEAD", "OPTIONS") or takes_data_out)
            and route.url_name not in settings.UNAUDITED_ROUTES
            and response.status_code < 400
            and isinstance(request.user, User)
        ):
            record(f"{request.method} {route.url_name}", request.path_info, user=request.user)
        return response


@receiver(user_logged_in)
def _signed_in(user: User, **_signal: Any) -> None:
    record("signed in", user=user)


@receiver(user_logged_out)
def _signed_out(user: User | None, **_signal: Any) -> None:
    record("signed out", user=user)


@receiver(user_login_failed)
def _failed_to_sign_in(credentials: dict[str, str], **_signal: Any) -> None:
    # An unknown name is not recorded: it may be a password, typed into the wrong field.
    known = User.objects.filter(username=credentials.get("username")).first()
    record("failed to sign in", user=known)
