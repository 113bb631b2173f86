"""Finding again, when a job runs, what it was started on."""

from typing import TypeVar

from django.utils.translation import gettext as _

from huwic_base.errors import NotFound
from huwic_base.models import Named

Input = TypeVar("Input", bound=Named)


def still_there(model: type[Input], pk: int) -> Input:
    found = model.objects.filter(pk=pk).first()
    if not isinstance(found, model):
        message = _("The {kind} that this job needs was deleted meanwhile.")
        raise NotFound(message.format(kind=model._meta.verbose_name))
    return found
