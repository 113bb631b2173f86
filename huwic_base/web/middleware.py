from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import filesizeformat
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from huwic_base.disk import is_caused_by_full_disk, spare_bytes
from huwic_base.errors import DiskFull, HuwicError
from huwic_base.races import explained


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _plain_text(message: str, status: int) -> HttpResponse:
    """What static/site/site.js shows when a request from htmx fails."""
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if _is_api(request):
        return JsonResponse({"detail": message}, status=status)
    return _plain_text(message, status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """For an address that matches no route."""
    if _is_api(request):
        return _refusal(request, _("The API has no such address."), HTTPStatus.NOT_FOUND)
    return page_not_found(request, exception)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a login unless it says otherwise. The API checks for itself."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., Any]
    ) -> HttpResponseBase:
        if _is_htmx(request):  # htmx would insert the sign-in page into the open page
            if request.method == "GET":
                message = _("You have been signed out. Reload to sign in.")
            else:
                message = _("You have been signed out, and nothing was saved. Reload to sign in.")
            return _plain_text(message, HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)


class RequestLimitsMiddleware(MiddlewareMixin):
    """Refuses bad addresses and oversized uploads before the body is written to disk."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # PostgreSQL cannot even compare with this character.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _refusal(
                request, _("The address holds a NUL character."), HTTPStatus.BAD_REQUEST
            )
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        # The API checks permissions before it reads; pages read first, for the CSRF token.
        if not _is_api(request) and not request.user.is_authenticated:
            return _plain_text(_("Sign in before you upload."), HTTPStatus.UNAUTHORIZED)
        if length > (limit := min(settings.MAX_UPLOAD_BYTES, spare_bytes())):
            message = _("The upload is {size}, and this server can take {limit}.").format(
                size=filesizeformat(length), limit=filesizeformat(limit)
            )
            return _refusal(request, message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None


class UserErrorMiddleware(MiddlewareMixin):
    """Shows the message of a `HuwicError` that a page did not put beside a field."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_caused_by_full_disk(error):  # a whole page might need the database
            return _refusal(request, str(DiskFull()), DiskFull.status)
        error = explained(error)
        if not isinstance(error, HuwicError):
            return None
        if _is_htmx(request):
            return _plain_text(str(error), error.status)
        came_from = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(
            came_from, request.get_host()
        ):
            messages.error(request, str(error))
            return redirect(came_from)
        return render(request, "error.html", {"message": error}, status=error.status)
