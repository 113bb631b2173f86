"""The list of campaigns, and each one's settings, guidelines and page for annotating."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from annotation import TASKS
from annotation.campaigns.forms import GuidelinesForm, SettingsForm
from annotation.campaigns.models import CampaignState
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors import progress
from annotation.campaigns.selectors.access import access_to, campaigns_for
from annotation.campaigns.selectors.answers import own_progress
from annotation.campaigns.selectors.changes import pending_changes
from annotation.campaigns.services import campaigns, people
from annotation.campaigns.services.launching import launch_change, launch_deletion
from annotation.campaigns.task import task_named
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.accounts.secret_page import redirect_to_invitation
from huwic_base.errors import BadInput
from huwic_base.jobs.pages import redirect_to_result
from huwic_base.jobs.quick import Done
from huwic_base.jobs.selectors import active_jobs
from huwic_base.web.editing import one_save_at_a_time
from huwic_base.web.forms import errors_on, form_for
from huwic_base.web.paging import page_of


@linguists_only
@require_GET
def campaign_list(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, campaigns_for(request.user))
    rows = progress.with_item_counts(list(page))
    tasks = [task_named(name) for name in TASKS]
    jobs = active_jobs(request.user, *(kind for task in tasks for kind in task.pages.starting_jobs))
    context = {"page": page, "rows": rows, "jobs": jobs, "tasks": tasks}
    return render(request, "campaigns/list.html", context)


@one_save_at_a_time
def edit_settings(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name, Right.MANAGE)
    campaign = access.campaign
    form = form_for(SettingsForm, request, campaign=campaign)
    if form.is_valid():
        with errors_on(form):
            state = CampaignState.OPEN if "open" in request.POST else None
            work = launch_change(campaign, user=request.user, state=state, **form.changes)
            if isinstance(work, Done):
                messages.success(request, _("The campaign is open.") if state else _("Saved."))
            return redirect_to_result(request, work)
    is_released = campaign.releases.exists() or campaign.joined_in.exists()
    is_used = is_released or campaign.assignments.answered().exists()
    context = {
        "access": access,
        "form": form,
        "is_used": is_used,
        "jobs": pending_changes(campaign),
    }
    return render(request, "campaigns/settings.html", context)


@require_POST
def change_state(request: SignedInRequest, name: str) -> HttpResponse:
    campaign = access_to(request.user, name, Right.MANAGE).campaign
    if request.POST.get("state") not in CampaignState.values:
        raise BadInput(_("Choose whether to open, pause or close the campaign."))
    work = launch_change(campaign, user=request.user, state=request.POST["state"])
    return redirect_to_result(request, work)


@require_POST
def delete(request: SignedInRequest, name: str) -> HttpResponse:
    campaign = access_to(request.user, name, Right.MANAGE).campaign
    return redirect_to_result(request, launch_deletion(campaign, user=request.user))


@require_POST
def invite(request: SignedInRequest, name: str) -> HttpResponse:
    campaign = access_to(request.user, name, Right.MANAGE).campaign
    secret = people.invite(campaign, adjudicates="adjudicates" in request.POST)
    heading = _("An invitation to {campaign}").format(campaign=campaign)
    return redirect_to_invitation(request, heading, secret, back=campaign.get_absolute_url())


@require_GET
def guidelines(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name)
    context = {
        "access": access,
        "text": access.campaign.current_guidelines(),
        "versions": list(access.campaign.guidelines.select_related("author")),
    }
    return render(request, "campaigns/guidelines.html", context)


@one_save_at_a_time
def edit_guidelines(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name, Right.MANAGE)
    campaign, language = access.campaign, request.GET.get("suggest")
    suggested = language and campaign.task.suggested_guidelines(campaign, language)
    text = campaign.current_guidelines()
    initial = {"text": suggested or text}
    form = form_for(GuidelinesForm, request, stored={"text": text}, initial=initial)
    if form.is_valid():
        if form.changes or not campaign.guidelines_version:
            campaigns.publish_guidelines(campaign, **form.cleaned_data, author=request.user)
            messages.success(request, _("Published. Annotators are shown that they have changed."))
        else:
            messages.info(request, _("You changed nothing, so there is no new version."))
        return redirect("campaign-guidelines", campaign.name)
    languages = [code for code, _name in settings.LANGUAGES]
    context = {"access": access, "form": form, "languages": languages}
    return render(request, "campaigns/edit_guidelines.html", context)


@require_GET
@never_cache
def annotate(request: SignedInRequest, name: str) -> HttpResponse:
    """static/campaigns/annotate/ drives this page through the API."""
    access = access_to(request.user, name, Right.ANNOTATE)
    assert access.member
    own = own_progress(access.member)
    is_behind = 0 < own.guidelines_version < access.campaign.guidelines_version
    context = {
        "campaign": access.campaign,
        "progress": own,
        "guidelines_changed": is_behind or "guidelines" in request.GET,
        "guidelines": access.campaign.current_guidelines(),
        "max_note_length": MAX_NOTE_LENGTH,
    }
    return render(request, "campaigns/annotate.html", context)


urls = [
    path("campaigns/", campaign_list, name="campaign-list"),
    path("campaigns/<name>/annotate/", annotate, name="campaign-annotate"),
    path("campaigns/<name>/settings/", edit_settings, name="campaign-settings"),
    path("campaigns/<name>/state/", change_state, name="campaign-state"),
    path("campaigns/<name>/delete/", delete, name="campaign-delete"),
    path("campaigns/<name>/invite/", invite, name="campaign-invite"),
    path("campaigns/<name>/guidelines/", guidelines, name="campaign-guidelines"),
    path("campaigns/<name>/guidelines/edit/", edit_guidelines, name="campaign-guidelines-edit"),
]
