"""How the API pages its lists, reads its input and reports errors."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from huwic_base.errors import BadInput, HuwicError
from huwic_base.models import storable
from huwic_base.races import explained

MAX_DEPTH = 16
_NUMBER_LIMIT = 2**63
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        """DRF's own marks the links as `nullable`, which OpenAPI 3.1 does not know."""
        link = {"type": ["string", "null"]}
        keys = {"count": {"type": "integer"}, "next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(keys), "properties": keys}


class JSONParser(parsers.JSONParser):
    def parse(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().parse(*arguments, **options)
        except RecursionError:
            raise ParseError(_too_deep()) from None


def validated(serializer: type[BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    """The query of a GET request or the body of any other, checked."""
    data = request.query_params if request.method in ("GET", "HEAD") else request.data
    _check_storable(data)
    # Unless partial, a switch that a form leaves out would count as turned off.
    bound = serializer(data=data, partial=request.method == "PATCH")
    bound.is_valid(raise_exception=True)
    _check_storable(bound.validated_data)  # a form's numbers were text until now
    return dict(bound.validated_data)


def _check_storable(value: object, field: str | None = None, depth: int = 0) -> None:
    """Refuse what JSON can say, and PostgreSQL or NumPy cannot hold."""
    match value:
        case _ if depth > MAX_DEPTH:
            raise BadInput(_too_deep(), field=field)
        case str() if _UNSTORABLE.search(value):
            raise BadInput(_("Text cannot hold a NUL or half of a surrogate pair."), field=field)
        case int() | float() if not abs(value) < _NUMBER_LIMIT:
            raise BadInput(_("A number is too large, or is not finite."), field=field)
        case Mapping():
            for key, part in value.items():
                _check_storable(key, field)
                _check_storable(part, field or key, depth + 1)
        case list():
            for part in value:
                _check_storable(part, field, depth + 1)


def _too_deep() -> str:
    return _("The JSON is nested more than {depth} deep.").format(depth=MAX_DEPTH)


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error has a `detail` and, where one part of the input is at fault, its `field`."""
    # DRF's views import this module through their settings.
    from rest_framework.views import exception_handler

    error = explained(error)
    match error:
        case HuwicError():
            body = {"detail": storable(str(error))}
            if isinstance(error, BadInput) and error.field:
                body["field"] = error.field
            return Response(body, error.status, headers=dict(error.headers))
        case ValidationError(detail=dict(errors)):
            return Response(_first_error(errors) | {"errors": errors}, HTTPStatus.BAD_REQUEST)
        case RequestDataTooBig():
            message = _("Apart from files, a request can hold {limit}.").format(
                limit=filesizeformat(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
            )
            return Response({"detail": message}, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        case SuspiciousOperation():  # too many fields or files
            return Response({"detail": str(error)}, HTTPStatus.BAD_REQUEST)
    return exception_handler(error, context)


def _first_error(errors: dict[str, Any]) -> dict[str, Any]:
    field, message = next(iter(errors.items()))
    while not isinstance(message, str):
        message = next(iter(message.values() if isinstance(message, dict) else message))
    if field == "non_field_errors":
        return {"detail": message}
    return {"detail": f"{field}: {message}", "field": field}
