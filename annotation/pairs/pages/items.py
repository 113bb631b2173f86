"""Checking pairs: looking through them, changing poor ones, and seeing what was overturned."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.models import Item
from annotation.campaigns.selectors.choices import label_names
from annotation.pairs.forms.preview import PreviewForm
from annotation.pairs.selectors import items as selectors
from annotation.pairs.selectors.makeup import makeup_of
from annotation.pairs.selectors.overturned import overturned_distinctions
from annotation.pairs.selectors.ruled_out import REASON_NAMES, ruled_out_items
from annotation.pairs.selectors.shortcuts import draft_shortcuts_of
from annotation.pairs.selectors.sources import alternatives_to, is_drawn
from annotation.pairs.selectors.warnings import widening_advice
from annotation.pairs.services.drafts import drop_item, drop_ruled_out_items, swap_sentence
from annotation.pairs.services.shortcuts import launch_measuring
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.errors import Refused
from huwic_base.web.paging import page_of

_PREVIEW_QUERY = ("word", "pos", "label", "only", "order", "page")
"""The parts of the preview's address that say which items it shows."""


@require_GET
def preview(request: SignedInRequest, name: str) -> HttpResponse:
    access = selectors.access_to_prepare(request.user, name)
    campaign = access.campaign
    shortcuts = draft_shortcuts_of(campaign)
    parts = shortcuts["by_pos"] if shortcuts else ()  # known without reading every item
    filters = PreviewForm(request.GET, access=access, is_drawn=is_drawn(campaign), parts=parts)
    page = page_of(request, filters.items_of(campaign), size=25)
    context = {
        "access": access,
        "page": page,
        "rows": [(item, list(map(selectors.describe_usage, item.usages.all()))) for item in page],
        "shortcuts": shortcuts,
        "names": label_names(campaign),
        "filters": filters,
        "ruled_out": {pk: REASON_NAMES[why] for pk, why in ruled_out_items(campaign).items()},
        "widening_advice": widening_advice(campaign),
        "is_drawn": is_drawn(campaign),
    }
    return render(request, "pairs/preview.html", context)


@require_GET
def makeup(request: SignedInRequest, name: str) -> HttpResponse:
    """Loaded after the preview, since it reads every item."""
    campaign = selectors.access_to_prepare(request.user, name).campaign
    context = {"campaign": campaign, **makeup_of(campaign)}
    return render(request, "pairs/_makeup.html", context)


@require_POST
def measure_shortcuts(request: SignedInRequest, name: str) -> HttpResponse:
    campaign = selectors.access_to_prepare(request.user, name).campaign
    return redirect(launch_measuring(campaign, user=request.user))


@require_GET
def yields(request: SignedInRequest, name: str) -> HttpResponse:
    access = selectors.access_to_prepare(request.user, name)
    rows = selectors.yields_of(access.campaign, limit=request.GET.get("limit", ""))
    context = {"access": access, "page": page_of(request, rows, size=100)}
    return render(request, "pairs/yields.html", context)


def swap(request: SignedInRequest, pk: int, position: int) -> HttpResponse:
    access, item = selectors.item_to_prepare(request.user, pk)
    usage = selectors.usage_of(item, position)
    if request.method == "POST":
        swap_sentence(usage, request.POST.get("key", ""))
        return redirect(f"{_preview_of(item, request)}#item-{item.pk}")
    context: dict[str, object] = {
        "access": access,
        "item": item,
        "current": selectors.describe_usage(usage),
        "others": [selectors.describe_usage(other) for other in item.usages.exclude(pk=usage.pk)],
        "back": _preview_of(item, request),
    }
    try:
        context["offers"] = selectors.describe_alternatives(alternatives_to(usage))
    except Refused as refusal:  # shown here, where the item can be dropped
        context["refusal"] = refusal
    return render(request, "pairs/swap.html", context)


@require_POST
def drop(request: SignedInRequest, pk: int) -> HttpResponse:
    _access, item = selectors.item_to_prepare(request.user, pk)
    drop_item(item)
    messages.success(request, _("An item of “{lemma}” was dropped.").format(lemma=item.lemma))
    return redirect(_preview_of(item, request))


@require_POST
def drop_ruled_out(request: SignedInRequest, name: str) -> HttpResponse:
    dropped = drop_ruled_out_items(selectors.access_to_prepare(request.user, name).campaign)
    messages.success(request, _("Items dropped: {count}.").format(count=dropped))
    return redirect("campaign-items", name)


@linguists_only
def overturned_list(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, overturned_distinctions(request.user))
    return render(request, "pairs/overturned.html", {"page": page})


def _preview_of(item: Item, request: SignedInRequest) -> str:
    query = urlencode({key: request.GET[key] for key in _PREVIEW_QUERY if key in request.GET})
    return reverse("campaign-items", args=[item.campaign.name]) + (query and f"?{query}")


urls = [
    path("campaigns/<name>/items/", preview, name="campaign-items"),
    path("campaigns/<name>/items/makeup/", makeup, name="campaign-makeup"),
    path("campaigns/<name>/items/shortcuts/", measure_shortcuts, name="campaign-shortcuts"),
    path("campaigns/<name>/items/adjectives/", yields, name="campaign-yields"),
    path("campaigns/<name>/items/ruled-out/drop/", drop_ruled_out, name="campaign-ruled-out"),
    path("items/<int:pk>/sentences/<int:position>/", swap, name="item-swap"),
    path("items/<int:pk>/drop/", drop, name="item-drop"),
    path("overturned/", overturned_list, name="overturned-list"),
]
