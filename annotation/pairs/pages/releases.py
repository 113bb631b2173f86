"""Measuring the human ceiling of a release of pairs."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotation.pairs.forms.releases import CeilingForm
from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.releases.selectors.releases import release_for
from huwic_base.accounts.access import SignedInRequest
from huwic_base.web.forms import errors_on, form_for


def ceiling(request: SignedInRequest, name: str, version: int) -> HttpResponse:
    access, release = release_for(request.user, name, version)
    form = form_for(CeilingForm, request)
    if form.is_valid():
        with errors_on(form):
            return redirect(make_ceiling_campaign(release, **form.cleaned_data))
    context = {"access": access, "release": release, "form": form}
    return render(request, "pairs/releases/ceiling.html", context)


urls = [
    path("campaigns/<name>/releases/<int:version>/ceiling/", ceiling, name="release-ceiling"),
]
