"""An inventory's queue of adjectives, and what is done to many of them at once."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.errors import BadInput
from huwic_base.jobs.models import Job
from huwic_base.jobs.pages import redirect_to_result
from huwic_base.web.paging import page_of
from induction.core.corpus.wording import worded
from induction.core.review.rules import rule_labels
from induction.core.review.word_classes import word_class_labels
from induction.review.forms import QueueForm
from induction.review.models import BULK_ACTIONS, Inventory
from induction.review.pages.inventories import render_tab
from induction.review.pages.previews import preview_or_job
from induction.review.selectors.adjectives import adjective_in
from induction.review.selectors.findings import has_outdated_findings, has_update_stopped
from induction.review.selectors.inventories import reviewers
from induction.review.selectors.queue import WAITING, QueueFilter, queue
from induction.review.services.adjectives import add_adjective, remove_adjective
from induction.review.services.launching import (
    launch_bulk_action,
    launch_bulk_preview,
    launch_undoing,
)
from induction.review.services.previews import bulk_query

BATCHES_SHOWN = 3


def _labels(pos: str) -> dict[str, Any]:
    return {
        "actions": {action: worded(label, pos) for action, label in BULK_ACTIONS.items()},
        "rule_labels": rule_labels(pos),
        "class_labels": word_class_labels(),
    }


@never_cache  # The back button must not show adjectives as they were before their review.
@linguists_only
def listing(request: SignedInRequest, name: str) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    form = QueueForm(request.GET, inventory.pos)
    batches = inventory.batches.filter(is_undone=False).select_related("author")
    rows = queue(inventory, form.wanted).select_related("reviewer").prefetch_related("revisions")
    is_outdated = has_outdated_findings(inventory)
    return render_tab(
        request,
        inventory,
        "review/inventories/queue.html",
        form=form,
        page=page_of(request, rows),
        reviewers=reviewers(inventory),
        has_suggestions=inventory.adjectives.filter(has_suggestion=True).exists(),
        is_outdated=is_outdated,
        has_update_stopped=is_outdated and has_update_stopped(inventory),
        batches=batches[:BATCHES_SHOWN],
        **_labels(inventory.pos),
    )


@linguists_only
def review_next(request: SignedInRequest, name: str) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    first = queue(inventory, QueueFilter(state=WAITING)).first()
    if first is None:
        messages.success(request, worded("Every adjective is settled.", inventory.pos))
        return redirect(inventory)
    return redirect(f"{first.get_absolute_url()}?state={WAITING}")


@require_POST
@linguists_only
def add(request: SignedInRequest, name: str) -> HttpResponse:
    lemma = request.POST.get("lemma", "")
    return redirect(add_adjective(inventory=Inventory.objects.named(name), lemma=lemma))


@require_POST
@linguists_only
def remove(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    adjective = adjective_in(name, pk)
    remove_adjective(adjective=adjective)
    messages.success(request, _("Deleted “{name}”.").format(name=adjective))
    return redirect(adjective.inventory)


@linguists_only
def bulk(request: SignedInRequest, name: str) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    form = QueueForm(request.GET, inventory.pos)
    action = request.GET.get("action", "")
    if action not in BULK_ACTIONS:
        raise BadInput(_("Choose a bulk action on the inventory's page."))
    if request.method == "POST":
        expected = request.POST.get("expected", "")
        work = launch_bulk_action(
            inventory,
            wanted=form.wanted,
            action=action,
            expected=int(expected) if expected.isdecimal() else 0,
            user=request.user,
        )
        return redirect_to_result(request, work, form.query)
    launch = partial(
        launch_bulk_preview, inventory, wanted=form.wanted, action=action, user=request.user
    )
    preview = preview_or_job(request, inventory, bulk_query(form.wanted, action), launch)
    if isinstance(preview, Job):
        return redirect(preview)
    page = page_of(request, preview.lemmas)
    in_order = queue(inventory, QueueFilter(order=form.wanted.order))
    page.object_list = in_order.filter(lemma__in=list(page)).select_related("reviewer")
    context = {"form": form, "action": action, "page": page, **_labels(inventory.pos)}
    return render_tab(request, inventory, "review/inventories/bulk.html", **context)


@require_POST
@linguists_only
def undo_bulk(request: SignedInRequest, name: str, batch_id: int) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    work = launch_undoing(inventory, batch_id=batch_id, user=request.user)
    return redirect_to_result(request, work)


urls = [
    path("inventories/<name>/", listing, name="inventory-detail"),
    path("inventories/<name>/review/", review_next, name="inventory-review"),
    path("inventories/<name>/adjectives/", add, name="adjective-create"),
    path("inventories/<name>/adjectives/<int:pk>/delete/", remove, name="adjective-delete"),
    path("inventories/<name>/bulk/", bulk, name="inventory-bulk"),
    path("inventories/<name>/bulk/<int:batch_id>/undo/", undo_bulk, name="inventory-bulk-undo"),
]
