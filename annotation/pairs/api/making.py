"""Making a campaign of pairs from an inventory, a file or a lexical sample, and topping one up."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.core.campaigns.rights import Right
from annotation.core.pairs.recipe import DIFFICULTIES, Recipe, TopUp
from annotation.pairs.selectors.items import access_to_prepare
from annotation.pairs.services.drawing import launch_generation, launch_top_up
from annotation.pairs.services.from_samples import launch_pairs
from annotation.pairs.services.imports import launch_upload
from annotation.senses.selectors.samples import sample_access
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsView, MembersView
from induction.corpus.models import Corpus
from induction.review.models import Inventory

_REUSE_HELP = "Whether to take sentences that other campaigns have."


class GenerationInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    inventory = serializers.SlugRelatedField(
        "name", queryset=Inventory.objects.all(), required=False
    )
    inventories = serializers.SlugRelatedField(
        "name", queryset=Inventory.objects.all(), many=True, required=False
    )
    corpora = serializers.SlugRelatedField("name", queryset=Corpus.objects.all(), many=True)
    per_adjective = serializers.IntegerField(required=False)
    difficulty = serializers.ChoiceField(DIFFICULTIES, required=False)
    different_percent = serializers.IntegerField(required=False)
    seed = serializers.IntegerField(required=False)
    min_score = serializers.FloatField(required=False)
    weights = serializers.DictField(child=serializers.FloatField(), required=False)
    only = serializers.ListField(child=serializers.CharField(), required=False)
    exclude = serializers.ListField(child=serializers.CharField(), required=False)
    quotas = serializers.DictField(child=serializers.IntegerField(), required=False)
    reuse_sentences = serializers.BooleanField(default=False, help_text=_REUSE_HELP)


class ImportInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    file = serializers.FileField()
    gold = serializers.FileField(required=False)
    language = serializers.CharField(required=False)
    licence = serializers.CharField(required=False)
    citation = serializers.CharField(required=False)


class PairingInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    per_word = serializers.IntegerField(required=False)
    coarse = serializers.BooleanField(default=False)
    verify = serializers.BooleanField(default=False)
    seed = serializers.IntegerField(required=False)


class TopUpInput(serializers.Serializer[Any]):
    label = serializers.CharField(required=False)  # type: ignore[assignment]
    per_adjective = serializers.IntegerField(required=False)
    decoys = serializers.IntegerField(required=False)
    reuse_sentences = serializers.BooleanField(default=False, help_text=_REUSE_HELP)


class PairGeneration(LinguistsView):
    @extend_schema(request=GenerationInput, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Draw a campaign of pairs from an `inventory`, or from several `inventories`."""
        data = validated(GenerationInput, request)
        subject = {key: data.pop(key) for key in ("name", "corpora")}
        inventories = [data.pop("inventory", None), *data.pop("inventories", ())]
        subject["inventories"] = list(filter(None, inventories))
        job = launch_generation(**subject, recipe=Recipe(**data), user=user_of(request))
        return job_accepted(request, job)


class PairImport(LinguistsView):
    @extend_schema(request=ImportInput, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Import a campaign of pairs."""
        job = launch_upload(user=user_of(request), **validated(ImportInput, request))
        return job_accepted(request, job)


class SamplePairs(APIView):
    @extend_schema(request=PairingInput, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Make a campaign of pairs from a lexical sample."""
        access = sample_access(user_of(request), name, Right.RELEASE)
        pairing = validated(PairingInput, request)
        job = launch_pairs(access.campaign, user=access.user, **pairing)
        return job_accepted(request, job)


class TopUps(MembersView):
    @extend_schema(request=TopUpInput, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Draw more pairs."""
        campaign = access_to_prepare(user_of(request), name).campaign
        wanted = TopUp(**validated(TopUpInput, request))
        return job_accepted(request, launch_top_up(campaign, wanted, user=user_of(request)))


urls = [
    path("pairs/generate/", PairGeneration.as_view(), name="api-pairs-generate"),
    path("pairs/import/", PairImport.as_view(), name="api-pairs-import"),
    path("campaigns/<name>/to-pairs/", SamplePairs.as_view(), name="api-sample-pairs"),
    path("campaigns/<name>/top-ups/", TopUps.as_view(), name="api-campaign-top-ups"),
]
