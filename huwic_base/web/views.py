"""Bases of API views, by who may call them. A plain `APIView` is for admins."""

from collections.abc import Callable
from typing import Any

from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response
from rest_framework.views import APIView

from huwic_base.accounts.access import IsLinguist, LinguistsReadAdminsWrite
from huwic_base.web.api import Pagination


class PagingView(APIView):
    pagination_class: Any = Pagination

    def page_of(self, rows: Any, describe: Callable[[Any], object]) -> Response:
        """The page that the request asks for, with each of its rows as `describe` gives it."""
        pages = Pagination()
        page: list[Any] = pages.paginate_queryset(rows, self.request) or []
        return pages.get_paginated_response([describe(row) for row in page])


class MembersView(PagingView):
    """Open to all who are signed in, so each method checks its caller's right in the campaign."""

    permission_classes = [IsAuthenticated]


class LinguistsView(PagingView):
    permission_classes = [IsLinguist]


class LinguistsReadView(PagingView):
    permission_classes = [LinguistsReadAdminsWrite]
