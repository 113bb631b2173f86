"""What the views of review have in common."""

from typing import Any

from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from huwic_base.accounts.access import IsLinguist
from huwic_base.web.api import Pagination


class LinguistsView(APIView):
    permission_classes = [IsLinguist]
    pagination_class = Pagination

    def page_of(self, rows: Any, shape: type[serializers.BaseSerializer[Any]]) -> Response:
        pages = self.pagination_class()
        page = pages.paginate_queryset(rows, self.request)
        return pages.get_paginated_response(shape(page, many=True).data)
