"""A campaign's first page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_GET

from annotation.agreement.selectors import load_results
from annotation.campaigns.models import CampaignState
from annotation.campaigns.models.items import RESOLUTION_NAMES
from annotation.campaigns.selectors import progress
from annotation.campaigns.selectors.access import access_to
from annotation.campaigns.selectors.changes import pending_changes
from annotation.core.campaigns.rights import Right
from annotation.overview.selectors import waiting_in
from annotation.overview.steps import next_step, steps_before_opening
from huwic_base.accounts.access import SignedInRequest

DISPUTED_LEMMAS_SHOWN = 8


@require_GET
def overview(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name)
    campaign = access.campaign
    so_far = progress.CampaignProgress(campaign)
    context: dict[str, object] = {
        "access": access,
        "waiting": waiting_in(access),
        "progress": so_far,
        "steps": steps_before_opening(access, so_far),
        "step": next_step(access, so_far),
    }
    if access.has(Right.SEE_RESULTS):
        counts = so_far.resolutions.items()
        context["resolutions"] = [(code, RESOLUTION_NAMES[code], count) for code, count in counts]
    if access.has(Right.MANAGE):
        context["jobs"] = pending_changes(campaign)
        context["members"] = progress.members_with_answers(campaign)
        context["warnings"] = progress.warnings_about(campaign, access)
    return render(request, "overview/overview.html", context)


@require_GET
def results(request: SignedInRequest, name: str) -> HttpResponse:
    """The end of the overview. It reads every answer, so the rest does not wait for it."""
    access = access_to(request.user, name, Right.SEE_RESULTS)
    context: dict[str, object] = {"access": access}
    if access.campaign.state != CampaignState.DRAFT:
        found = load_results(access.campaign)
        context["agreement"] = found.agreement
        context["disputed_lemmas"] = found.by_lemma.with_disputes()[:DISPUTED_LEMMAS_SHOWN]
    return render(request, "overview/_results.html", context)


urls = [
    path("campaigns/<name>/", overview, name="campaign-detail"),
    path("campaigns/<name>/results/", results, name="campaign-results"),
]
