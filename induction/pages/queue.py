"""An inventory's queue of adjectives, and what is done to many of them at once."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.errors import BadInput
from huwic_base.web.paging import page_of
from induction.core.review.entries import WordClass
from induction.core.review.word_classes import class_label
from induction.models import Inventory
from induction.pages.inventory_forms import QueueForm
from induction.selectors.inventories import progress, reviewers
from induction.selectors.queue import WAITING, QueueFilter, queue
from induction.services import bulk_review
from induction.services.inventories import add_adjective

BATCHES_SHOWN = 3


def _filtered(request: SignedInRequest, name: str) -> dict[str, Any]:
    form = QueueForm(request.GET)
    return {
        "inventory": Inventory.objects.named(name),
        "form": form,
        "filters": urlencode(form.given),
        "actions": bulk_review.ACTIONS,
        "class_labels": {word_class.value: class_label(word_class) for word_class in WordClass},
    }


@linguists_only
def listing(request: SignedInRequest, name: str) -> HttpResponse:
    context = _filtered(request, name)
    inventory = context["inventory"]
    rows = queue(inventory, context["form"].wanted).select_related("reviewer")
    context |= {
        "page": page_of(request, rows),
        "progress": progress(inventory),
        "reviewers": reviewers(inventory),
        "batches": inventory.batches.filter(is_undone=False).select_related("author")[
            :BATCHES_SHOWN
        ],
    }
    return render(request, "inventories/queue.html", context)


@linguists_only
def review_next(request: SignedInRequest, name: str) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    first = queue(inventory, QueueFilter(state=WAITING)).first()
    if first is None:
        messages.success(request, _("Every adjective is settled."))
        return redirect(inventory)
    return redirect(f"{first.get_absolute_url()}?state={WAITING}")


@require_POST
@linguists_only
def add(request: SignedInRequest, name: str) -> HttpResponse:
    lemma = request.POST.get("lemma", "")
    return redirect(add_adjective(inventory=Inventory.objects.named(name), lemma=lemma))


@linguists_only
def bulk(request: SignedInRequest, name: str) -> HttpResponse:
    context = _filtered(request, name)
    action = request.GET.get("action", "")
    if action not in bulk_review.ACTIONS:
        raise BadInput(_("Choose a bulk action on the inventory's page."))
    given = {"inventory": context["inventory"], "wanted": context["form"].wanted, "action": action}
    if request.method == "POST":
        expected = request.POST.get("expected", "")
        bulk_review.apply_to_all(
            **given, expected=int(expected) if expected.isdecimal() else 0, user=request.user
        )
        return redirect(f"{context['inventory'].get_absolute_url()}?{context['filters']}")
    context |= {"action": action, "page": page_of(request, bulk_review.preview(**given))}
    return render(request, "inventories/bulk.html", context)


@require_POST
@linguists_only
def undo_bulk(request: SignedInRequest, name: str, batch_id: int) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    kept = bulk_review.undo_batch(inventory=inventory, batch_id=batch_id, user=request.user)
    if kept:
        message = _("Undone, except where the same senses were edited since: {adjectives}.")
        messages.warning(request, message.format(adjectives=", ".join(kept)))
    else:
        messages.success(request, _("Undone."))
    return redirect(inventory)


urls = [
    path("inventories/<name>/", listing, name="inventory-detail"),
    path("inventories/<name>/review/", review_next, name="inventory-review"),
    path("inventories/<name>/adjectives/", add, name="adjective-create"),
    path("inventories/<name>/bulk/", bulk, name="inventory-bulk"),
    path("inventories/<name>/bulk/<int:batch_id>/undo/", undo_bulk, name="inventory-bulk-undo"),
]
