"""The annotator's page. static/campaigns/annotate/ drives it through the API."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.access import access_to
from annotation.campaigns.selectors.answers import own_progress
from annotation.campaigns.selectors.guidelines import current_guidelines
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import SignedInRequest


@require_GET
@never_cache
def annotate(request: SignedInRequest, name: str) -> HttpResponse:
    access = access_to(request.user, name, Right.ANNOTATE)
    assert access.member
    context = {
        "campaign": access.campaign,
        "progress": own_progress(access.member),
        "guidelines": current_guidelines(access.campaign),
        "max_note_length": MAX_NOTE_LENGTH,
    }
    return render(request, "campaigns/annotate.html", context)


urls = [path("campaigns/<name>/annotate/", annotate, name="campaign-annotate")]
