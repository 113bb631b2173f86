from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from huwic_base.accounts.access import SignedInRequest, admins_only
from huwic_base.deleting import delete_unless_used
from huwic_base.models import Named


def delete_view(named: Callable[[str], Named], then: str) -> Callable[..., HttpResponseBase]:
    """The view that deletes what `named` finds, and goes on to the route `then`."""

    @admins_only
    @require_POST
    def delete(request: SignedInRequest, name: str) -> HttpResponse:
        delete_unless_used(named(name))
        messages.success(request, _("Deleted “{name}”.").format(name=name))
        return redirect(then)

    return delete
