"""Scoring a system against a release of pairs, and measuring its human ceiling."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.core.formats.records import TEST
from annotation.pairs.selectors.scores import score_of_upload
from annotation.pairs.services.ceilings import make_ceiling_campaign
from annotation.releases.api import ReleaseView
from huwic_base.web.api import validated


class ScoreInput(serializers.Serializer[Any]):
    file = serializers.FileField()
    split = serializers.CharField(default=TEST)
    column = serializers.CharField(required=False, help_text="That of the predictions.")


class CeilingInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    size = serializers.IntegerField(required=False)
    split = serializers.CharField(required=False)
    seed = serializers.IntegerField(required=False)


class CeilingOutput(serializers.Serializer[Any]):
    name = serializers.CharField()
    items = serializers.IntegerField()


class ReleaseScore(ReleaseView):
    @extend_schema(
        request=ScoreInput, responses=OpenApiResponse(dict, "The accuracy and its breakdowns.")
    )
    def post(self, request: Request, name: str, version: int) -> Response:
        """Score a system's predictions."""
        release = self.release(name, version)
        return Response(score_of_upload(release, **validated(ScoreInput, request)))


class ReleaseCeiling(ReleaseView):
    @extend_schema(request=CeilingInput, responses={201: CeilingOutput})
    def post(self, request: Request, name: str, version: int) -> Response:
        """Draw a campaign that measures the human ceiling."""
        release = self.release(name, version)
        campaign = make_ceiling_campaign(release, **validated(CeilingInput, request))
        return Response({"name": campaign.name, "items": campaign.size}, status.HTTP_201_CREATED)


_RELEASE = "campaigns/<name>/releases/<int:version>"
urls = [
    path(f"{_RELEASE}/score/", ReleaseScore.as_view(), name="api-release-score"),
    path(f"{_RELEASE}/ceiling/", ReleaseCeiling.as_view(), name="api-release-ceiling"),
]
