"""Inventories as wholes: listing, making, merging into, exporting."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from huwic_base import uploads
from huwic_base.accounts.access import SignedInRequest, admins_only, linguists_only
from huwic_base.jobs.models import Job
from huwic_base.jobs.pages import redirect_to_result
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.editing import one_save_at_a_time
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of
from induction.core.review.formats import registry
from induction.review import forms
from induction.review.models import Inventory
from induction.review.pages.previews import preview_or_job
from induction.review.selectors.exporting import download, download_stored, is_quick_to_export
from induction.review.selectors.inventories import inventories, progress
from induction.review.services import inventories as services
from induction.review.services import launching, merging
from induction.runs.models import Run

EXPORTS_SHOWN = 4


def render_tab(
    request: SignedInRequest, inventory: Inventory, template: str, **context: Any
) -> HttpResponse:
    """A page under the inventory's heading, whose next step depends on what is waiting."""
    counts = progress(inventory)
    counts["waiting"] = counts["total"] - counts["settled"]
    context["jobs"] = active_jobs(request.user).filter(uses__contains=[inventory.identity])
    return render(request, template, {"inventory": inventory, "progress": counts, **context})


@linguists_only
def listing(request: SignedInRequest) -> HttpResponse:
    context = {
        "page": page_of(request, inventories()),
        "has_runs": Run.objects.exists(),
        "jobs": active_jobs(request.user, "create-inventory", "import-inventory"),
    }
    return render(request, "review/inventories/list.html", context)


@linguists_only
def create(request: SignedInRequest) -> HttpResponse:
    run = request.GET.get("run", "")
    form = form_for(forms.InventoryCreateForm, request, initial={"run": run, "name": run})
    if form.is_valid():
        with errors_on(form):
            work = launching.launch_creation(**form.cleaned_data, user=request.user)
            return redirect_to_result(request, work)
    return render(request, "review/inventories/create.html", {"form": form})


@linguists_only
def import_file(request: SignedInRequest) -> HttpResponse:
    form = form_for(forms.InventoryImportForm, request)
    if form.is_valid():
        with errors_on(form), uploads.received([form.cleaned_data.pop("file")], "") as files:
            work = launching.launch_import(**form.cleaned_data, files=files, user=request.user)
            return redirect_to_result(request, work)
    return render(request, "review/inventories/import.html", {"form": form})


@linguists_only
def merge(request: SignedInRequest, name: str) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    form = form_for(forms.RunChoiceForm, request, data=request.GET or None, pos=inventory.pos)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with errors_on(form):
            run = form.cleaned_data["run"]
            if request.method == "POST":
                work = launching.launch_merge(inventory, run=run, user=request.user)
                return redirect_to_result(request, work)
            launch = partial(launching.launch_merge_preview, inventory, run=run, user=request.user)
            preview = preview_or_job(request, inventory, {"run": run.name}, launch)
            if isinstance(preview, Job):
                return redirect(preview)
            page = page_of(request, preview.lemmas)
            page.object_list = merging.additions_to(list(page), inventory, run)
            context |= {"run": run, "figures": preview.figures, "page": page}
    return render_tab(request, inventory, "review/inventories/merge.html", **context)


@linguists_only
@one_save_at_a_time
def settings(request: SignedInRequest, name: str) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    stored = {
        "corpora": inventory.corpora.all(),
        "vectors": inventory.vectors_id,
        "vague_nouns": ", ".join(inventory.vague_nouns),
    }
    form = form_for(forms.EvidenceForm, request, stored=stored, pos=inventory.pos)
    if form.is_valid():
        with errors_on(form):
            given = form.cleaned_data
            work = launching.launch_evidence_change(inventory, **given, user=request.user)
            return redirect_to_result(request, work)
    return render_tab(request, inventory, "review/inventories/settings.html", form=form)


@linguists_only
def export(request: SignedInRequest, name: str) -> HttpResponse:
    inventory = Inventory.objects.named(name)
    if suffix := request.GET.get("as"):
        if is_quick_to_export(inventory, suffix):
            return download(inventory, suffix)
        return redirect(launching.launch_export(inventory, suffix=suffix, user=request.user))
    stored = inventory.exports.order_by("-pk")[:EXPORTS_SHOWN]
    context = {"formats": registry.FORMATS.values(), "exports": stored}
    return render_tab(request, inventory, "review/inventories/export.html", **context)


@linguists_only
def exported_file(request: SignedInRequest, name: str, pk: int) -> FileResponse:
    return download_stored(Inventory.objects.named(name), pk)


@require_POST
@admins_only
def delete(request: SignedInRequest, name: str) -> HttpResponse:
    confirmation = request.POST.get("confirmation", "")
    services.delete_inventory(inventory=Inventory.objects.named(name), confirmation=confirmation)
    messages.success(request, _("Deleted “{name}”.").format(name=name))
    return redirect("inventory-list")


urls = [
    path("inventories/", listing, name="inventory-list"),
    path("new/inventory/", create, name="inventory-create"),
    path("new/inventory/file/", import_file, name="inventory-import"),
    path("inventories/<name>/merge/", merge, name="inventory-merge"),
    path("inventories/<name>/settings/", settings, name="inventory-settings"),
    path("inventories/<name>/export/", export, name="inventory-export"),
    path("inventories/<name>/export/<int:pk>/", exported_file, name="inventory-export-file"),
    path("inventories/<name>/delete/", delete, name="inventory-delete"),
]
