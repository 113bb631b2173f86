"""The list of campaigns, and each one's overview, settings and guidelines."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from annotation.agreement.selectors import summary_for
from annotation.campaigns.forms import GuidelinesForm, SettingsForm
from annotation.campaigns.models import State
from annotation.campaigns.selectors import progress
from annotation.campaigns.selectors.access import Right, campaigns_for, standing_of
from annotation.campaigns.selectors.guidelines import current_guidelines, suggested_guidelines
from annotation.campaigns.services import campaigns, people
from annotation.campaigns.services.guidelines import publish_guidelines
from annotation.core.pairs.guidelines import GUIDELINE_LANGUAGES
from annotation.overview.selectors import waiting_in
from annotation.overview.steps import next_step, steps_before_opening
from annotation.pairs.selectors.next_release import outlook_for
from annotation.pairs.selectors.overturned import overturned_distinctions
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.accounts.pages import show_invitation
from huwic_base.errors import BadInput
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of


@linguists_only
@require_GET
def campaign_list(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, campaigns_for(request.user))
    counts = progress.item_counts(list(page))
    rows = [(campaign, *counts[campaign.pk]) for campaign in page]
    kinds = "generate_pairs", "import_pairs", "top_up_pairs", "draw_sample", "import_sample"
    jobs = active_jobs(request.user, *kinds)
    context = {"page": page, "rows": rows, "jobs": jobs}
    return render(request, "campaigns/list.html", context)


@require_GET
def overview(request: SignedInRequest, name: str) -> HttpResponse:
    standing = standing_of(request.user, name)
    campaign = standing.campaign
    so_far = progress.Progress(campaign)
    context: dict[str, object] = {
        "standing": standing,
        "waiting": waiting_in(standing),
        "progress": so_far,
        "steps": steps_before_opening(standing, so_far),
        "step": next_step(standing, so_far),
        "overturned": overturned_distinctions(request.user, campaign),
    }
    if standing.has(Right.MANAGE):
        context["members"] = progress.members_with_answers(campaign)
        context["warnings"] = progress.warnings_about(campaign, standing)
    return render(request, "overview/overview.html", context)


@require_GET
def results(request: SignedInRequest, name: str) -> HttpResponse:
    """The end of the overview. It reads every answer, so the rest does not wait for it."""
    standing = standing_of(request.user, name, Right.SEE_RESULTS)
    context = {"summary": summary_for(standing), "outlook": outlook_for(standing)}
    return render(request, "overview/_results.html", context)


def settings(request: SignedInRequest, name: str) -> HttpResponse:
    standing = standing_of(request.user, name, Right.MANAGE)
    campaign = standing.campaign
    form = form_for(SettingsForm, request, campaign=campaign)
    if form.is_valid():
        with errors_on(form):
            state = State.OPEN if "open" in request.POST else None
            campaigns.configure(campaign, state=state, **form.cleaned_data)
            messages.success(request, _("The campaign is open.") if state else _("Saved."))
            return redirect(campaign)
        campaign.refresh_from_db()
    is_used = campaign.assignments.answered().exists() or campaign.releases.exists()
    context = {"standing": standing, "form": form, "is_used": is_used}
    return render(request, "campaigns/settings.html", context)


@require_POST
def change_state(request: SignedInRequest, name: str) -> HttpResponse:
    campaign = standing_of(request.user, name, Right.MANAGE).campaign
    if request.POST.get("state") not in State.values:
        raise BadInput(_("Choose whether to open, pause or close the campaign."))
    campaigns.configure(campaign, state=request.POST["state"])
    return redirect(campaign)


@require_POST
def delete(request: SignedInRequest, name: str) -> HttpResponse:
    campaigns.delete_campaign(standing_of(request.user, name, Right.MANAGE).campaign)
    messages.success(request, _("The campaign “{name}” was deleted.").format(name=name))
    return redirect("campaign-list")


@require_POST
@never_cache
def invite(request: SignedInRequest, name: str) -> HttpResponse:
    campaign = standing_of(request.user, name, Right.MANAGE).campaign
    secret = people.invite(campaign, adjudicates="adjudicates" in request.POST)
    heading = _("An invitation to {campaign}").format(campaign=campaign)
    return show_invitation(request, heading, secret, back=campaign.get_absolute_url())


@require_GET
def guidelines(request: SignedInRequest, name: str) -> HttpResponse:
    standing = standing_of(request.user, name)
    context = {
        "standing": standing,
        "text": current_guidelines(standing.campaign),
        "versions": list(standing.campaign.guidelines.select_related("author")),
    }
    return render(request, "campaigns/guidelines.html", context)


def edit_guidelines(request: SignedInRequest, name: str) -> HttpResponse:
    standing = standing_of(request.user, name, Right.MANAGE)
    campaign, language = standing.campaign, request.GET.get("suggest")
    text = suggested_guidelines(campaign, language) if language else current_guidelines(campaign)
    form = form_for(GuidelinesForm, request, initial={"text": text})
    if form.is_valid():
        publish_guidelines(campaign, text=form.cleaned_data["text"], author=request.user)
        messages.success(request, _("Published. Annotators are shown that they have changed."))
        return redirect("campaign-guidelines", campaign.name)
    context = {"standing": standing, "form": form, "languages": GUIDELINE_LANGUAGES}
    return render(request, "campaigns/edit_guidelines.html", context)


urls = [
    path("campaigns/", campaign_list, name="campaign-list"),
    path("campaigns/<name>/", overview, name="campaign-detail"),
    path("campaigns/<name>/results/", results, name="campaign-results"),
    path("campaigns/<name>/settings/", settings, name="campaign-settings"),
    path("campaigns/<name>/state/", change_state, name="campaign-state"),
    path("campaigns/<name>/delete/", delete, name="campaign-delete"),
    path("campaigns/<name>/invite/", invite, name="campaign-invite"),
    path("campaigns/<name>/guidelines/", guidelines, name="campaign-guidelines"),
    path("campaigns/<name>/guidelines/edit/", edit_guidelines, name="campaign-guidelines-edit"),
]
