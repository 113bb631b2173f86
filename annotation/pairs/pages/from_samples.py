"""Making a campaign of pairs from a lexical sample."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotation.core.campaigns.rights import Right
from annotation.pairs.forms.items import PairingForm
from annotation.pairs.services.from_samples import launch_pairs
from annotation.senses.selectors.samples import sample_access
from huwic_base.accounts.access import SignedInRequest
from huwic_base.web.forms import errors_on, form_for


def to_pairs(request: SignedInRequest, name: str) -> HttpResponse:
    access = sample_access(request.user, name, Right.RELEASE)
    form = form_for(PairingForm, request, initial={"name": f"{access.campaign}-pairs"})
    if form.is_valid():
        with errors_on(form):
            given = form.cleaned_data
            return redirect(launch_pairs(access.campaign, user=request.user, **given))
    return render(request, "pairs/from_sample.html", {"access": access, "form": form})


urls = [
    path("campaigns/<name>/to-pairs/", to_pairs, name="sample-pairs"),
]
