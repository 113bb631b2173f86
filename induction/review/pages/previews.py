"""The preview that a page shows: one that a job has made, or else a new one."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse

from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.jobs.models import Job
from huwic_base.jobs.quick import Done
from induction.review.models import Inventory, Preview


def preview_or_job(
    request: SignedInRequest,
    inventory: Inventory,
    query: dict[str, Any],
    launch: Callable[[], Job | Done],
) -> Preview | Job:
    """The address may name a preview of this query. Without one, `launch` starts it."""
    number = request.GET.get("preview", "")
    if number.isdecimal() and (kept := inventory.previews.filter(pk=number, query=query).first()):
        return kept
    work = launch()
    if isinstance(work, Job):
        return work
    return inventory.previews.filter(query=query).latest("pk")


@linguists_only
def show(request: SignedInRequest, name: str, pk: int) -> HttpResponse:
    preview = get_object_or_404(Inventory.objects.named(name).previews, pk=pk)
    page = reverse("inventory-merge" if preview.run_id else "inventory-bulk", args=[name])
    return redirect(f"{page}?{urlencode({**preview.query, 'preview': pk})}")


urls = [path("inventories/<name>/previews/<int:pk>/", show, name="inventory-preview")]
