"""Forms: how they look, and how a service's refusal gets onto one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.db import OperationalError
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from huwic_base.errors import HuwicError
from huwic_base.jobs import restarting
from huwic_base.races import explained

AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def form_for(form_class: type[AnyForm], request: HttpRequest, **options: Any) -> AnyForm:
    """The form with what was posted or, for a GET request, with the `data` given, if any.

    After “Change and start again”, it has what started the job, and is refused as the job was.
    """
    earlier = restarting.job_to_restart(request)
    if request.method == "POST":
        options |= {"data": request.POST, "files": request.FILES}
    elif earlier:
        options |= {"data": QueryDict(earlier.form_data)}
    form = form_class(**options)
    restarting.attach(form, earlier)
    if earlier and request.method != "POST":
        form.add_error(None, earlier.error or _("The job was cancelled."))
    return form


@contextmanager
def errors_on(form: forms.BaseForm) -> Iterator[None]:
    """Turn a `HuwicError` into an error of the form, which keeps what the user typed."""
    try:
        yield
    except (HuwicError, OperationalError) as raised:
        if not isinstance(error := explained(raised), HuwicError):
            raise
        field = getattr(error, "field", None)
        form.add_error(field if field in form.fields else None, str(error))
