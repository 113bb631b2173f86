"""Generating and importing pairs, and looking through them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.campaigns.models import Item
from annotation.campaigns.selectors.choices import label_names
from annotation.core.pairs.recipe import TopUp
from annotation.pairs.forms.items import GenerateForm, PairImportForm, PreviewForm, TopUpForm
from annotation.pairs.selectors import items as selectors
from annotation.pairs.selectors import sources
from annotation.pairs.selectors.inventories import source_shares_in
from annotation.pairs.services import drawing as services
from annotation.pairs.services.imports import launch_upload
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of
from induction.corpus.models import Corpus
from induction.review.models import Inventory

_VIEW = ("word", "label", "only", "order", "page")
"""The parts of the preview's address that say which items it shows."""


@linguists_only
def generate(request: SignedInRequest) -> HttpResponse:
    inventories = Inventory.objects.order_by("-created_at")
    inventory = inventories.filter(name=request.GET.get("inventory")).first() or inventories.first()
    initial = {"inventory": inventory, "corpora": inventory.corpora.all()} if inventory else {}
    form = form_for(GenerateForm, request, initial=initial)
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            job = services.launch_generation(
                name=data["name"],
                inventory=data["inventory"],
                corpora=list(data["corpora"]),
                recipe=form.recipe(),
                user=request.user,
            )
            return redirect(job)
    corpora = list(Corpus.objects.all())
    context = {
        "form": form,
        "is_ready": inventory and corpora,
        "sources": source_shares_in(corpora),
    }
    return render(request, "pairs/generate.html", context)


@linguists_only
def import_(request: SignedInRequest) -> HttpResponse:
    form = form_for(PairImportForm, request)
    if form.is_valid():
        with errors_on(form):
            return redirect(launch_upload(user=request.user, **form.cleaned_data))
    return render(request, "campaigns/import.html", {"form": form})


@require_GET
def preview(request: SignedInRequest, name: str) -> HttpResponse:
    access = selectors.access_to_prepare(request.user, name)
    campaign = access.campaign
    is_drawn = sources.is_drawn(campaign)
    filters = PreviewForm(request.GET, access=access, is_drawn=is_drawn)
    page = page_of(request, filters.items_of(campaign), size=25)
    context = {
        "access": access,
        "page": page,
        "rows": [(item, list(map(selectors.describe_usage, item.usages.all()))) for item in page],
        "names": label_names(campaign),
        "filters": filters,
        "is_drawn": is_drawn,
    }
    return render(request, "pairs/preview.html", context)


@require_GET
def makeup(request: SignedInRequest, name: str) -> HttpResponse:
    """Loaded after the preview, since it reads every item."""
    campaign = selectors.access_to_prepare(request.user, name).campaign
    context = {"campaign": campaign, **selectors.makeup_of(campaign)}
    return render(request, "pairs/_makeup.html", context)


@require_GET
def yields(request: SignedInRequest, name: str) -> HttpResponse:
    access = selectors.access_to_prepare(request.user, name)
    rows = selectors.yields_of(access.campaign, limit=request.GET.get("limit", ""))
    context = {"access": access, "page": page_of(request, rows, size=100)}
    return render(request, "pairs/yields.html", context)


def top_up(request: SignedInRequest, name: str) -> HttpResponse:
    access = selectors.access_to_prepare(request.user, name)
    form = form_for(TopUpForm, request)
    if form.is_valid():
        with errors_on(form):
            wanted = TopUp(**form.cleaned_data)
            return redirect(services.launch_top_up(access.campaign, wanted, user=request.user))
    return render(request, "pairs/top_up.html", {"access": access, "form": form})


def swap(request: SignedInRequest, pk: int, position: int) -> HttpResponse:
    access, item = selectors.item_to_prepare(request.user, pk)
    usage = selectors.usage_of(item, position)
    if request.method == "POST":
        services.swap_sentence(usage, request.POST.get("key", ""))
        return redirect(f"{_preview_of(item, request)}#item-{item.pk}")
    context = {
        "access": access,
        "item": item,
        "current": selectors.describe_usage(usage),
        "others": [selectors.describe_usage(other) for other in item.usages.exclude(pk=usage.pk)],
        "offers": selectors.describe_alternatives(sources.alternatives_to(usage)),
        "back": _preview_of(item, request),
    }
    return render(request, "pairs/swap.html", context)


@require_POST
def drop(request: SignedInRequest, pk: int) -> HttpResponse:
    _access, item = selectors.item_to_prepare(request.user, pk)
    services.drop_item(item)
    messages.success(request, _("An item of “{lemma}” was dropped.").format(lemma=item.lemma))
    return redirect(_preview_of(item, request))


def _preview_of(item: Item, request: SignedInRequest) -> str:
    query = urlencode({key: request.GET[key] for key in _VIEW if key in request.GET})
    return reverse("campaign-items", args=[item.campaign.name]) + (query and f"?{query}")


urls = [
    path("new/campaign/", generate, name="campaign-create"),
    path("new/campaign/import/", import_, name="campaign-import"),
    path("campaigns/<name>/items/", preview, name="campaign-items"),
    path("campaigns/<name>/items/makeup/", makeup, name="campaign-makeup"),
    path("campaigns/<name>/items/adjectives/", yields, name="campaign-yields"),
    path("campaigns/<name>/items/top-up/", top_up, name="campaign-top-up"),
    path("items/<int:pk>/sentences/<int:position>/", swap, name="item-swap"),
    path("items/<int:pk>/drop/", drop, name="item-drop"),
]
