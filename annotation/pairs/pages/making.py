"""Making a campaign of pairs from an inventory, a file or a lexical sample, and topping one up."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotation.campaigns.models import CampaignState
from annotation.core.campaigns.rights import Right
from annotation.core.pairs.recipe import TopUp
from annotation.pairs.forms.making import GenerateForm, PairImportForm, PairingForm, TopUpForm
from annotation.pairs.selectors.inventories import source_shares_in
from annotation.pairs.selectors.items import access_to_prepare
from annotation.pairs.services.drawing import launch_generation, launch_top_up
from annotation.pairs.services.from_samples import launch_pairs
from annotation.pairs.services.imports import launch_upload
from annotation.senses.selectors.samples import sample_access
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.web.forms import errors_on, form_for
from induction.corpus.models import Corpus
from induction.review.models import Inventory


@linguists_only
def generate(request: SignedInRequest) -> HttpResponse:
    inventories = Inventory.objects.order_by("-created_at").prefetch_related("corpora")
    inventory = inventories.filter(name=request.GET.get("inventory")).first() or inventories.first()
    initial = {"inventory": [inventory], "corpora": inventory.corpora.all()} if inventory else {}
    form = form_for(GenerateForm, request, initial=initial)
    if form.is_valid():
        with errors_on(form):
            data = form.cleaned_data
            job = launch_generation(
                name=data["name"],
                inventories=list(data["inventory"]),
                corpora=list(data["corpora"]),
                recipe=form.recipe(),
                user=request.user,
            )
            return redirect(job)
    corpora = list(Corpus.objects.all())
    context = {
        "form": form,
        "corpora_of": {each.name: list(map(str, each.corpora.all())) for each in inventories},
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


def to_pairs(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.RELEASE)
    form = form_for(PairingForm, request, initial={"name": f"{access.campaign}-pairs"})
    if form.is_valid():
        with errors_on(form):
            return redirect(launch_pairs(access.campaign, user=request.user, **form.cleaned_data))
    return render(request, "pairs/from_sample.html", {"access": access, "form": form})


def top_up(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to_prepare(request.user, name)
    form = form_for(TopUpForm, request, is_draft=access.campaign.state == CampaignState.DRAFT)
    if form.is_valid():
        with errors_on(form):
            wanted = TopUp(**form.cleaned_data)
            return redirect(launch_top_up(access.campaign, wanted, user=request.user))
    return render(request, "pairs/top_up.html", {"access": access, "form": form})


urls = [
    path("new/campaign/", generate, name="campaign-create"),
    path("new/campaign/import/", import_, name="campaign-import"),
    path("campaigns/<name>/to-pairs/", to_pairs, name="sample-pairs"),
    path("campaigns/<name>/items/top-up/", top_up, name="campaign-top-up"),
]
