"""The distinctions that annotators keep overturning."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.pairs.selectors.overturned import overturned_distinctions
from huwic_base.accounts.access import IsLinguist, user_of
from huwic_base.web.api import Pagination


class OverturnedSerializer(serializers.Serializer[Any]):
    campaign = serializers.CharField()
    lemma = serializers.CharField()
    distinction = serializers.CharField()
    presupposed = serializers.CharField()
    overturned = serializers.IntegerField()
    settled = serializers.IntegerField()


class OverturnedList(APIView):
    permission_classes = [IsLinguist]
    pagination_class = Pagination

    @extend_schema(
        summary="List the distinctions that annotators overturned",
        responses=OverturnedSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        flags: Any = overturned_distinctions(user_of(request))
        pagination = self.pagination_class()
        page = pagination.paginate_queryset(flags, request)
        return pagination.get_paginated_response(OverturnedSerializer(page, many=True).data)


urls = [
    path("overturned/", OverturnedList.as_view(), name="api-overturned-list"),
]
