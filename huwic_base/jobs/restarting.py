"""“Change and start again”: a job keeps the form that started it, and the form's files.

`enqueue` stores them and `form_for` fills the form in again, so a kind of job needs nothing more.
"""

from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.urls import get_script_prefix
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme

from huwic_base import uploads
from huwic_base.accounts.models import User
from huwic_base.jobs import selectors
from huwic_base.jobs.models import ACTIVE, AGAIN, UNSUCCESSFUL, Job


@dataclass
class _Visit:
    request: HttpRequest
    open_files: ExitStack
    form: forms.BaseForm | None = None
    earlier: Job | None = None


_visit: ContextVar[_Visit | None] = ContextVar("visit", default=None)


class RestartMiddleware:
    """Lets `enqueue` know the request, which the services in between do not."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with ExitStack() as stack:
            if not request.path_info.startswith("/api/"):
                stack.callback(_visit.reset, _visit.set(_Visit(request, stack)))
            return self._get_response(request)


class KeptFileInput(forms.ClearableFileInput):
    template_name = "jobs/_kept_file.html"

    def is_initial(self, value: Any) -> bool:
        return isinstance(value, uploads.KeptFile)


def job_to_restart(request: HttpRequest) -> Job | None:
    """The failed or cancelled job that the address names, if this page's form started it."""
    pk = request.GET.get(AGAIN, "")
    if not (pk.isdecimal() and len(pk) < 19 and isinstance(request.user, User)):
        return None
    job = selectors.jobs_for(request.user).filter(pk=pk, state__in=UNSUCCESSFUL).first()
    is_own = job and job.has_form and urlsplit(job.restart_url).path == iri_to_uri(request.path)
    return job if is_own else None


def attach(form: forms.BaseForm, earlier: Job | None) -> None:
    """Make this the form of any job that the request starts, with an earlier job's files in it."""
    if (visit := _visit.get()) is None:
        return
    visit.form, visit.earlier = form, earlier
    for name, path in earlier.kept_files().items() if earlier else ():
        if name in form.fields:
            form.initial[name] = visit.open_files.enter_context(uploads.KeptFile(path))
            form.fields[name].widget = KeptFileInput(form.fields[name].widget.attrs)
            form.fields[name].widget.is_required = form.fields[name].required


def remember_form(job: Job) -> None:
    """Fill in a new job's form, or else the page whose button was pressed."""
    if (visit := _visit.get()) is None:
        return
    request, form = visit.request, visit.form
    if form is None or not form.is_bound:
        job.form_address = _referring_address(request)
        return
    sent = request.POST if request.method == "POST" else request.GET
    query, data = _without(request.GET, AGAIN), _without(sent, "csrfmiddlewaretoken")
    job.form_address, job.form_data = f"{iri_to_uri(request.path_info)}?{query}", data
    files = {
        name: file
        for name, each in form.fields.items()
        if isinstance(each, forms.FileField) and (file := form.files.get(name) or _kept(form, name))
    }
    job.form_files = {name: file.name for name, file in files.items()}
    if files and not job.upload:  # the request has read them itself
        job.upload = uploads.stage(files.values())
    if earlier := visit.earlier:
        transaction.on_commit(lambda: discard_unless_in_use(earlier.upload))


def discard_unless_in_use(upload: str) -> None:
    """Jobs that were started from one preview share its upload."""
    if upload and not Job.objects.filter(upload=upload, state__in=ACTIVE).exists():
        uploads.discard(upload)


def _kept(form: forms.BaseForm, name: str) -> Any:
    is_cleared = form[name].data is False
    return None if is_cleared else form.initial.get(name)


def _without(values: QueryDict, key: str) -> str:
    rest = values.copy()
    rest.pop(key, None)
    return rest.urlencode()


def _referring_address(request: HttpRequest) -> str:
    referer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referer, request.get_host()):
        return ""
    parts = urlsplit(iri_to_uri(referer))
    return f"/{parts.path.removeprefix(get_script_prefix())}?{parts.query}"
