"""The distinctions that annotators keep overturning."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from annotation.pairs.selectors.overturned import overturned_distinctions
from huwic_base.accounts.access import SignedInRequest, linguists_only
from huwic_base.web.paging import page_of


@linguists_only
def overturned_list(request: SignedInRequest) -> HttpResponse:
    page = page_of(request, overturned_distinctions(request.user))
    return render(request, "pairs/overturned.html", {"page": page})


urls = [
    path("overturned/", overturned_list, name="overturned-list"),
]
