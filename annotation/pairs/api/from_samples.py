"""Making a campaign of pairs from a lexical sample."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.core.campaigns.rights import Right
from annotation.pairs.services.from_samples import launch_pairs
from annotation.senses.selectors.samples import sample_access
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated


class PairingInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    per_word = serializers.IntegerField(required=False)
    coarse = serializers.BooleanField(default=False)
    verify = serializers.BooleanField(default=False)
    seed = serializers.IntegerField(required=False)


class SamplePairs(APIView):
    @extend_schema(request=PairingInput, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Make a campaign of pairs from a lexical sample."""
        access = sample_access(user_of(request), name, Right.RELEASE)
        pairing = validated(PairingInput, request)
        job = launch_pairs(access.campaign, user=access.user, **pairing)
        return job_accepted(request, job)


urls = [
    path("campaigns/<name>/to-pairs/", SamplePairs.as_view(), name="api-sample-pairs"),
]
