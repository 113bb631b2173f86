"""The distinctions that annotators keep overturning."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.pairs.selectors.overturned import overturned_distinctions
from huwic_base.accounts.access import user_of
from huwic_base.web.views import LinguistsView


class OverturnedSerializer(serializers.Serializer[Any]):
    campaign = serializers.CharField()
    lemma = serializers.CharField()
    distinction = serializers.CharField()
    presupposed = serializers.CharField()
    overturned = serializers.IntegerField()
    settled = serializers.IntegerField()


class OverturnedList(LinguistsView):
    @extend_schema(responses=OverturnedSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the distinctions that annotators overturned."""
        flags = overturned_distinctions(user_of(request))
        return self.page_of(flags, OverturnedSerializer().to_representation)


urls = [
    path("overturned/", OverturnedList.as_view(), name="api-overturned-list"),
]
