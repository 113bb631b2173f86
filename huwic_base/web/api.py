"""How the API pages its lists, reads its input and reports errors."""

from typing import Any

from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from huwic_base.errors import BadInput, HuwicError
from huwic_base.web.statuses import status_of


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


def validated(serializer: type[BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    """The query of a GET request or the body of any other, checked."""
    data = request.query_params if request.method == "GET" else request.data
    # Unless partial, a switch that a form leaves out would count as turned off.
    bound = serializer(data=data, partial=request.method == "PATCH")
    bound.is_valid(raise_exception=True)
    return dict(bound.validated_data)


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    # DRF's views import this module through their settings.
    from rest_framework.views import exception_handler

    if not isinstance(error, HuwicError):
        return exception_handler(error, context)
    body = {"detail": str(error)}
    if isinstance(error, BadInput) and error.field:
        body["field"] = error.field
    return Response(body, status_of(error))
