"""The page that shows a new password, token or link once.

The request that makes the secret redirects here, so that a reload makes no other. The secret comes
along in a cookie for this page alone: the session would store it in the database.
"""

from django.conf import settings
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from huwic_base.accounts import invitations
from huwic_base.accounts.access import SignedInRequest

COOKIE = "huwic_secret"
VALID_SECONDS = 60


def redirect_to_secret(
    request: SignedInRequest, heading: str, secret: str, back: str, *, days: int | None = None
) -> HttpResponse:
    context = {"heading": heading, "secret": secret, "back": back, "days": days}
    response = redirect("secret")
    response.set_cookie(
        COOKIE,
        _signer(request).sign_object(context),
        path=reverse("secret"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def redirect_to_invitation(
    request: SignedInRequest, heading: str, secret: str, back: str
) -> HttpResponse:
    link = request.build_absolute_uri(reverse("invitation", args=[secret]))
    return redirect_to_secret(request, heading, link, back, days=invitations.VALID_DAYS)


@require_GET
@never_cache
def show_secret(request: SignedInRequest) -> HttpResponse:
    try:
        context = _signer(request).unsign_object(
            request.COOKIES.get(COOKIE, ""), max_age=VALID_SECONDS
        )
    except signing.BadSignature:
        response = render(request, "accounts/secret_gone.html")
    else:
        response = render(request, "accounts/secret.html", context)
    response.delete_cookie(COOKIE, path=reverse("secret"))
    return response


def _signer(request: SignedInRequest) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"{COOKIE} of {request.user.pk}")
