"""The annotator's page. static/campaigns/annotate/ drives it through the API."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.access import Right, standing_of
from annotation.campaigns.selectors.answers import own_progress
from annotation.campaigns.selectors.guidelines import current_guidelines
from huwic_base.accounts.access import SignedInRequest


@require_GET
@never_cache
def annotate(request: SignedInRequest, name: str) -> HttpResponse:
    standing = standing_of(request.user, name, Right.ANNOTATE)
    assert standing.member
    context = {
        "campaign": standing.campaign,
        "progress": own_progress(standing.member),
        "guidelines": current_guidelines(standing.campaign),
        "max_note_length": MAX_NOTE_LENGTH,
    }
    return render(request, "campaigns/annotate.html", context)


urls = [path("campaigns/<name>/annotate/", annotate, name="campaign-annotate")]
