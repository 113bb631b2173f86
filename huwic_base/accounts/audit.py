"""The audit trail: who changed something, took data out or tried to sign in, and when."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out, user_login_failed
from django.db import connection, transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase

from huwic_base.accounts.models import AuditEvent, User
from huwic_base.jobs.models import Job
from huwic_base.models import storable

MAX_SUBJECT_LENGTH = 500
_READ_ONLY_STATEMENTS = ("SELECT", "(SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK", "SET")


def record(
    action: str, subject: str = "", *, user: User | None = None, job: Job | None = None
) -> None:
    AuditEvent.objects.create(
        user=user, action=action, subject=storable(subject[:MAX_SUBJECT_LENGTH]), job=job
    )


@dataclass
class _Effects:
    """What a request has committed. Its status cannot tell: refused forms get 200."""

    wrote: bool = False
    job: Job | None = None
    described: list[tuple[str, str]] = field(default_factory=list)

    def watch(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        result = execute(sql, *arguments)
        *_parameters, context = arguments
        if context["cursor"].rowcount and not sql.lstrip().startswith(_READ_ONLY_STATEMENTS):
            transaction.on_commit(lambda: setattr(self, "wrote", True))
        return result


_effects: ContextVar[_Effects | None] = ContextVar("effects", default=None)


def describe(action: str, subject: str) -> None:
    """Say what the present request did, if its route cannot. A command is recorded as typed."""
    if effects := _effects.get():
        transaction.on_commit(lambda: effects.described.append((action, subject)))


def note_job(job: Job) -> None:
    """Say that the outcome of the present request depends on this job."""
    if effects := _effects.get():
        transaction.on_commit(lambda: setattr(effects, "job", job))


class AuditMiddleware:
    """Records the writes and downloads of every route. From the body it keeps only a name."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        effects = _Effects()
        _effects.set(effects)
        with connection.execute_wrapper(effects.watch):
            response = self._get_response(request)
        _effects.set(None)
        route = request.resolver_match
        changed_data = effects.wrote and request.method not in ("GET", "HEAD", "OPTIONS")
        is_download = "attachment" in response.get("Content-Disposition", "")
        if (
            route
            and (changed_data or is_download)
            and route.url_name not in settings.UNAUDITED_ROUTES
            and response.status_code < HTTPStatus.BAD_REQUEST
            and isinstance(request.user, User)
        ):
            by_route = (f"{request.method} {route.url_name}", _subject(request, response))
            for action, subject in effects.described or [by_route]:
                record(action, subject, user=request.user, job=effects.job)
        return response


def _subject(request: HttpRequest, response: HttpResponseBase) -> str:
    """The address, and the name of what was made there: from a form, or from the API's reply."""
    reply = getattr(response, "data", None)
    name = reply.get("name") or reply.get("title") if isinstance(reply, dict) else None
    name = name or request.POST.get("name")
    return f"{request.path_info} ({name})" if name else request.path_info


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
