"""Which role may enter where: decorators for pages, and permissions for the API."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _
from django_htmx.middleware import HtmxDetails
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from huwic_base.accounts.models import User

if TYPE_CHECKING:
    from rest_framework.views import APIView

ADMINS_ONLY = _("Only admins can do this.")
LINGUISTS_ONLY = _("Only linguists and admins can do this.")

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    """What a page receives, once the middleware has turned away those who are signed out."""

    user: User
    htmx: HtmxDetails


def user_of(request: Request) -> User:
    """The user of an API request that has passed its permissions."""
    return cast(User, request.user)


def _only(allowed: Callable[[User], bool], reason: object) -> Callable[[View], View]:
    def decorate(page: View) -> View:
        @functools.wraps(page)
        def guarded(request: SignedInRequest, **arguments: Any) -> HttpResponseBase:
            if not allowed(request.user):
                raise PermissionDenied(str(reason))
            return page(request, **arguments)

        return guarded

    return decorate


admins_only = _only(lambda user: user.is_admin, ADMINS_ONLY)
linguists_only = _only(lambda user: user.is_linguist, LINGUISTS_ONLY)


class IsAdmin(BasePermission):
    message = ADMINS_ONLY

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return isinstance(request.user, User) and request.user.is_admin


class IsLinguist(BasePermission):
    message = LINGUISTS_ONLY

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return isinstance(request.user, User) and request.user.is_linguist


class LinguistsReadAdminsWrite(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        needed = IsLinguist() if request.method in SAFE_METHODS else IsAdmin()
        self.message = needed.message
        return needed.has_permission(request, view)
