"""Scoring a system against a release of pairs, and measuring its human ceiling."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotation.pairs.forms.releases import CeilingForm, ScoreForm
from annotation.pairs.selectors.scores import score_of_upload
from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.releases.selectors.releases import release_for
from huwic_base.accounts.access import SignedInRequest
from huwic_base.web.forms import errors_on, form_for


def score(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    access, release = release_for(request.user, name, version)
    form, result = form_for(ScoreForm, request), None
    if form.is_valid():
        with errors_on(form):
            result = score_of_upload(release, **form.cleaned_data)
    context = {"access": access, "release": release, "form": form, "result": result}
    return render(request, "pairs/releases/score.html", context)


def ceiling(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    access, release = release_for(request.user, name, version)
    form = form_for(CeilingForm, request)
    if form.is_valid():
        with errors_on(form):
            return redirect(make_ceiling_campaign(release, **form.cleaned_data))
    context = {"access": access, "release": release, "form": form}
    return render(request, "pairs/releases/ceiling.html", context)


_RELEASE = "campaigns/<name>/releases/<int:version>"
urls = [
    path(f"{_RELEASE}/score/", score, name="release-score"),
    path(f"{_RELEASE}/ceiling/", ceiling, name="release-ceiling"),
]
