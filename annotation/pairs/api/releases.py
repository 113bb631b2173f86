"""Measuring the human ceiling of a release of pairs."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.releases.api import ReleaseView
from huwic_base.web.api import validated


class CeilingInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    size = serializers.IntegerField(required=False)
    split = serializers.CharField(required=False)
    seed = serializers.IntegerField(required=False)


class CeilingOutput(serializers.Serializer[Any]):
    name = serializers.CharField()
    items = serializers.IntegerField()


class ReleaseCeiling(ReleaseView):
    @extend_schema(request=CeilingInput, responses={201: CeilingOutput})
    def post(self, request: Request, name: str, version: int) -> Response:
        """Draw a campaign that measures the human ceiling."""
        release = self.release(name, version)
        campaign = make_ceiling_campaign(release, **validated(CeilingInput, request))
        return Response({"name": campaign.name, "items": campaign.size}, status.HTTP_201_CREATED)


urls = [
    path(
        "campaigns/<name>/releases/<int:version>/ceiling/",
        ReleaseCeiling.as_view(),
        name="api-release-ceiling",
    ),
]
