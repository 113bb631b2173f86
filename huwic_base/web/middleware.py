from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from huwic_base.errors import HuwicError
from huwic_base.web.statuses import status_of


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _plain_text(message: str, status: int) -> HttpResponse:
    """What static/js/site.js shows when a request from htmx fails."""
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a login unless it says otherwise. The API checks for itself."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., Any]
    ) -> HttpResponseBase:
        if _is_htmx(request):  # which would put the sign-in page into a corner of this one
            message = _("You have been signed out, and nothing was saved. Reload to sign in.")
            return _plain_text(message, HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)


class UserErrorMiddleware(MiddlewareMixin):
    """Shows the message of a `HuwicError` that a page did not put beside a field."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL cannot even compare with this character.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _plain_text(_("The address holds a NUL character."), HTTPStatus.BAD_REQUEST)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, HuwicError):
            return None
        if _is_htmx(request):
            return _plain_text(str(error), status_of(error))
        came_from = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(
            came_from, request.get_host()
        ):
            messages.error(request, str(error))
            return redirect(came_from)
        return render(request, "error.html", {"message": error}, status=status_of(error))
