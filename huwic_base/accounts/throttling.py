"""Tells django-axes whose failed sign-ins to count together, and how many to allow.

Failures count by name and address. A browser that has signed in under the name before is counted
apart, so that strangers cannot lock it out even from the same address.
"""

from datetime import timedelta
from ipaddress import ip_address

from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from huwic_base.accounts.models import Token, User

FAILURES_FROM_ONE_ADDRESS = 10
# Bounds the guesses of someone who has many addresses, or whose proxy lets them make some up.
FAILURES_FROM_ANYWHERE = 100
BROWSER_COOKIE = "huwic_browser"

Credentials = dict[str, str] | None


def remember_browser(response: HttpResponseBase, user: User) -> None:
    response.set_signed_cookie(
        BROWSER_COOKIE,
        Token.digest_of(_any_spelling(user.username)),
        max_age=timedelta(days=365),
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _any_spelling(name: str) -> str:
    return User.normalize_username(name).upper()


def throttled_name(request: HttpRequest, credentials: Credentials) -> str:
    name = _any_spelling((credentials or request.POST).get("username", ""))
    is_known = request.get_signed_cookie(BROWSER_COOKIE, None) == Token.digest_of(name)
    return f"{name} in a known browser" if is_known else name  # no name in capitals equals this


def client_address(request: HttpRequest) -> str | None:
    """The address that the outermost of our own proxies saw, or else that of the connection."""
    try:
        return str(ip_address(BaseThrottle().get_ident(Request(request)) or ""))
    except ValueError:
        return request.META.get("REMOTE_ADDR")


def failure_limit(request: HttpRequest, credentials: Credentials) -> int:
    """How many failures block this name at this address."""
    recent = AccessAttempt.objects.filter(
        username=throttled_name(request, credentials),
        attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME,
    )
    failures = recent.aggregate(total=Sum("failures_since_start", default=0))["total"]
    return FAILURES_FROM_ONE_ADDRESS if failures < FAILURES_FROM_ANYWHERE else 0
