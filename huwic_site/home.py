"""Each role's first page."""

from django.http import HttpResponse
from django.shortcuts import render

from huwic_base.accounts.access import SignedInRequest


def home(request: SignedInRequest) -> HttpResponse:
    return render(request, "home.html")
