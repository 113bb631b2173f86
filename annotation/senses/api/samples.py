"""Making lexical samples, and what comes of them."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.core.campaigns.rights import Right
from annotation.core.senses.accuracies import summary
from annotation.senses.selectors.frequencies import frequency_list
from annotation.senses.selectors.results import latest_evaluation, report_of, scores_of
from annotation.senses.selectors.samples import sample_access
from annotation.senses.services.baselines import launch_baselines
from annotation.senses.services.drawing import launch_addition, launch_draw
from annotation.senses.services.imports import launch_upload, senses_in_file
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsView, MembersView
from induction.corpus.models import Corpus
from induction.corpus.services import find_relations
from induction.review.models import Inventory
from induction.vectors.models import Vectors


class FrequencyQuery(serializers.Serializer[Any]):
    pos = serializers.CharField()


class WordsInput(serializers.Serializer[Any]):
    corpus = serializers.SlugRelatedField("name", queryset=Corpus.objects.all())
    words = serializers.ListField(child=serializers.CharField(), required=False)
    senses = serializers.FileField(required=False)
    inventory = serializers.SlugRelatedField(
        "name", queryset=Inventory.objects.all(), required=False
    )
    vectors = serializers.SlugRelatedField("name", queryset=Vectors.objects.all(), required=False)
    double = serializers.IntegerField(required=False)
    single = serializers.IntegerField(required=False)
    unannotated = serializers.IntegerField(required=False)
    spread = serializers.IntegerField(
        required=False, help_text="Further usages of each word, spread over its classes."
    )
    seed = serializers.IntegerField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "senses" in attrs:
            attrs["senses"] = senses_in_file(attrs["senses"], attrs["corpus"].language)
        return attrs


class DrawInput(WordsInput):
    name = serializers.CharField()


class SensevalInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    file = serializers.FileField()
    key = serializers.FileField(required=False)
    sense_map = serializers.FileField(required=False)
    senses = serializers.FileField(required=False)
    dtd = serializers.FileField(required=False)
    licence = serializers.CharField(required=False, allow_blank=True)
    citation = serializers.CharField(required=False, allow_blank=True)


class FrequencyOutput(serializers.Serializer[Any]):
    word = serializers.CharField()
    frequency = serializers.IntegerField()


class FrequencyList(LinguistsView):
    @extend_schema(
        parameters=[FrequencyQuery], responses={200: FrequencyOutput(many=True), **JOB_ACCEPTED}
    )
    def get(self, request: Request, name: str) -> Response:
        """List a corpus's words by frequency."""
        corpus = Corpus.objects.named(name)
        found = frequency_list(corpus, **validated(FrequencyQuery, request))
        if found is None:
            return job_accepted(request, find_relations(corpus, user_of(request)))
        rows = [{"word": word, "frequency": count} for word, count in found.items()]
        return self.page_of(rows, dict)


class SampleDraw(LinguistsView):
    @extend_schema(request=DrawInput, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Draw a lexical sample."""
        job = launch_draw(user=user_of(request), **validated(DrawInput, request))
        return job_accepted(request, job)


class SampleAddition(MembersView):
    @extend_schema(request=WordsInput, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Draw further words into a lexical sample."""
        access = sample_access(user_of(request), name, Right.DEFINE)
        wanted = validated(WordsInput, request)
        job = launch_addition(access.campaign, user=access.user, **wanted)
        return job_accepted(request, job)


class SampleImport(LinguistsView):
    @extend_schema(request=SensevalInput, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Import a lexical sample in Senseval's XML."""
        job = launch_upload(user=user_of(request), **validated(SensevalInput, request))
        return job_accepted(request, job)


class SampleReport(MembersView):
    @extend_schema(responses=OpenApiResponse(dict, "Agreement and senses, in all and by word."))
    def get(self, request: Request, name: str) -> Response:
        """Report on a lexical sample."""
        access = sample_access(user_of(request), name, Right.SEE_RESULTS)
        return Response(report_of(access.campaign).as_json())


class SampleBaselines(MembersView):
    @extend_schema(responses=OpenApiResponse(dict, "The `accuracy` of each, in all and by word."))
    def get(self, request: Request, name: str) -> Response:
        """Get the latest baselines."""
        access = sample_access(user_of(request), name, Right.SEE_RESULTS)
        evaluation = latest_evaluation(access.campaign)
        return Response({**summary(scores_of(evaluation)), "created_at": evaluation.created_at})

    @extend_schema(responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Compute the baselines."""
        access = sample_access(user_of(request), name, Right.RELEASE)
        job = launch_baselines(access.campaign, user=access.user)
        return job_accepted(request, job)


urls = [
    path("corpora/<name>/words/", FrequencyList.as_view(), name="api-corpus-words"),
    path("samples/draw/", SampleDraw.as_view(), name="api-sample-draw"),
    path("samples/import/", SampleImport.as_view(), name="api-sample-import"),
    path("campaigns/<name>/add-words/", SampleAddition.as_view(), name="api-sample-add-words"),
    path("campaigns/<name>/report/", SampleReport.as_view(), name="api-sample-report"),
    path("campaigns/<name>/baselines/", SampleBaselines.as_view(), name="api-sample-baselines"),
]
