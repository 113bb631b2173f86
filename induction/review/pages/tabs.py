from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from induction.review.models import Inventory
from induction.review.selectors.inventories import progress


def render_tab(
    request: HttpRequest, inventory: Inventory, template: str, **context: Any
) -> HttpResponse:
    """A page under the inventory's heading, whose next step depends on what is waiting."""
    counts = progress(inventory)
    counts["waiting"] = counts["total"] - counts["settled"]
    return render(request, template, {"inventory": inventory, "progress": counts, **context})
