from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_GET

from annotation.campaigns.models import Item
from annotation.documents import selectors
from huwic_base.accounts.access import SignedInRequest


@require_GET
def assignment_document(request: SignedInRequest, pk: int) -> HttpResponse:
    return _document(request, selectors.assigned_item(request.user, pk))


@require_GET
def item_document(request: SignedInRequest, pk: int) -> HttpResponse:
    return _document(request, selectors.readable_item(request.user, pk))


def _document(request: SignedInRequest, item: Item) -> HttpResponse:
    shown = selectors.document_page_of(item, request.GET.get("page"))
    return render(request, "documents/_document.html", {"shown": shown})


urls = [
    path("assignments/<int:pk>/document/", assignment_document, name="assignment-document"),
    path("items/<int:pk>/document/", item_document, name="item-document"),
]
