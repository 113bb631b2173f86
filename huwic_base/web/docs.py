"""The API's schema, and the page that shows it."""

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from huwic_base.web.schema import openapi_schema


class SchemaDocument(APIView):
    permission_classes = [IsAuthenticated]
    schema = None

    def get(self, request: Request) -> Response:
        return Response(openapi_schema())


@csp_update({"img-src": ["'self'", "data:"]})
def docs(request: HttpRequest) -> HttpResponse:
    """Swagger UI. Its style sheet embeds icons as data URLs."""
    return render(request, "api_docs.html")


api_urls = [
    path("schema/", SchemaDocument.as_view(), name="api-schema"),
    path("docs/", docs, name="api-docs"),
]
