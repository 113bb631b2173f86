from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.campaigns.models import Item
from annotation.documents import selectors
from huwic_base.accounts.access import user_of
from huwic_base.web.views import MembersView


class NumberedSentenceOutput(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="address.number")
    text = serializers.CharField()


class DocumentPageOutput(serializers.Serializer[Any]):
    document = serializers.CharField(source="usage.document")
    sentence_number = serializers.IntegerField(source="usage.sentence_number")
    page = serializers.IntegerField(source="page.number")
    pages = serializers.IntegerField(source="page.paginator.num_pages")
    paragraphs = serializers.ListField(child=NumberedSentenceOutput(many=True))
    may_be_shuffled = serializers.BooleanField()


class AssignmentDocument(MembersView):
    @extend_schema(parameters=[OpenApiParameter("page", int)], responses=DocumentPageOutput)
    def get(self, request: Request, pk: int) -> Response:
        """Read the text around your assignment."""
        return _document(request, selectors.assigned_item(user_of(request), pk))


class ItemDocument(MembersView):
    @extend_schema(parameters=[OpenApiParameter("page", int)], responses=DocumentPageOutput)
    def get(self, request: Request, pk: int) -> Response:
        """Read the text around an item."""
        return _document(request, selectors.readable_item(user_of(request), pk))


def _document(request: Request, item: Item) -> Response:
    shown = selectors.document_page_of(item, request.query_params.get("page"))
    return Response(DocumentPageOutput(shown).data)


urls = [
    path(
        "assignments/<int:pk>/document/",
        AssignmentDocument.as_view(),
        name="api-assignment-document",
    ),
    path("items/<int:pk>/document/", ItemDocument.as_view(), name="api-item-document"),
]
