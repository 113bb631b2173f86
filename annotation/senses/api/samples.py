"""Making lexical samples, and what comes of them."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
)
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.campaigns.models import Item
from annotation.campaigns.selectors.access import Right
from annotation.core.senses.accuracies import summary
from annotation.senses.selectors import documents
from annotation.senses.selectors.results import latest_evaluation, report_of, scores_of
from annotation.senses.selectors.samples import frequency_list, sample_standing
from annotation.senses.services import baselines as sample_results
from annotation.senses.services import drawing as samples
from annotation.senses.services import imports as sample_imports
from huwic_base.accounts.access import IsLinguist, user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import Pagination, validated
from induction.corpus.models import Corpus
from induction.review.models import Inventory


class FrequencyQuery(serializers.Serializer[Any]):
    pos = serializers.CharField()


class WordsInput(serializers.Serializer[Any]):
    corpus = serializers.SlugRelatedField("name", queryset=Corpus.objects.all())
    words = serializers.ListField(child=serializers.CharField(), required=False)
    senses = serializers.FileField(required=False)
    inventory = serializers.SlugRelatedField(
        "name", queryset=Inventory.objects.all(), required=False
    )
    double = serializers.IntegerField(required=False)
    single = serializers.IntegerField(required=False)
    unannotated = serializers.IntegerField(required=False)
    seed = serializers.IntegerField(required=False)

    def validate_senses(self, file: Any) -> Any:
        return sample_imports.senses_in_file(file)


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


class PairingInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    per_word = serializers.IntegerField(required=False)
    coarse = serializers.BooleanField(default=False)
    verify = serializers.BooleanField(default=False)
    seed = serializers.IntegerField(required=False)


class FrequencyOutput(serializers.Serializer[Any]):
    word = serializers.CharField()
    frequency = serializers.IntegerField()


class NumberedSentenceOutput(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    text = serializers.CharField()


class DocumentPageOutput(serializers.Serializer[Any]):
    document = serializers.CharField()
    sentence_number = serializers.IntegerField()
    page = serializers.IntegerField()
    pages = serializers.IntegerField()
    paragraphs = serializers.ListField(child=NumberedSentenceOutput(many=True))


class FrequencyList(APIView):
    permission_classes = [IsLinguist]
    pagination_class = Pagination

    @extend_schema(
        summary="List a corpus's words by frequency",
        parameters=[FrequencyQuery],
        responses=FrequencyOutput(many=True),
    )
    def get(self, request: Request, name: str) -> Response:
        found = frequency_list(Corpus.objects.named(name), **validated(FrequencyQuery, request))
        rows: Any = [{"word": word, "frequency": count} for word, count in found.items()]
        pagination = self.pagination_class()
        return pagination.get_paginated_response(pagination.paginate_queryset(rows, request))


class DrawSample(APIView):
    permission_classes = [IsLinguist]

    @extend_schema(summary="Draw a lexical sample", request=DrawInput, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        job = samples.launch_draw(user=user_of(request), **validated(DrawInput, request))
        return job_accepted(request, job)


class AddWords(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Draw further words into a lexical sample",
        request=WordsInput,
        responses=JOB_ACCEPTED,
    )
    def post(self, request: Request, name: str) -> Response:
        standing = sample_standing(user_of(request), name, Right.DEFINE)
        wanted = validated(WordsInput, request)
        job = samples.launch_addition(standing.campaign, user=standing.user, **wanted)
        return job_accepted(request, job)


class ImportSample(APIView):
    permission_classes = [IsLinguist]

    @extend_schema(
        summary="Import a lexical sample in Senseval's XML",
        request=SensevalInput,
        responses=JOB_ACCEPTED,
    )
    def post(self, request: Request) -> Response:
        job = sample_imports.launch_upload(
            user=user_of(request), **validated(SensevalInput, request)
        )
        return job_accepted(request, job)


class SampleReport(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Report on a lexical sample",
        responses=OpenApiResponse(dict, "Agreement and senses, in all and by word."),
    )
    def get(self, request: Request, name: str) -> Response:
        standing = sample_standing(user_of(request), name, Right.SEE_RESULTS)
        return Response(report_of(standing.campaign).as_json())


class SampleBaselines(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Get the latest baselines",
        responses=OpenApiResponse(dict, "The `accuracy` of each, in all and by word."),
    )
    def get(self, request: Request, name: str) -> Response:
        standing = sample_standing(user_of(request), name, Right.SEE_RESULTS)
        evaluation = latest_evaluation(standing.campaign)
        return Response({**summary(scores_of(evaluation)), "created_at": evaluation.created_at})

    @extend_schema(summary="Compute the baselines", responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        standing = sample_standing(user_of(request), name, Right.RELEASE)
        job = sample_results.launch_baselines(standing.campaign, user=standing.user)
        return job_accepted(request, job)


class SamplePairs(APIView):
    @extend_schema(
        summary="Make a campaign of pairs from a lexical sample",
        request=PairingInput,
        responses=JOB_ACCEPTED,
    )
    def post(self, request: Request, name: str) -> Response:
        standing = sample_standing(user_of(request), name, Right.RELEASE)
        pairing = validated(PairingInput, request)
        job = sample_results.launch_pairs(standing.campaign, user=standing.user, **pairing)
        return job_accepted(request, job)


class AssignmentDocument(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Read the text around your assignment",
        parameters=[OpenApiParameter("page", int)],
        responses=DocumentPageOutput,
    )
    def get(self, request: Request, pk: int) -> Response:
        return _document(request, documents.assigned_item(user_of(request), pk))


class ItemDocument(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="Read the text around an item",
        parameters=[OpenApiParameter("page", int)],
        responses=DocumentPageOutput,
    )
    def get(self, request: Request, pk: int) -> Response:
        return _document(request, documents.readable_item(user_of(request), pk))


def _document(request: Request, item: Item) -> Response:
    stretch = documents.stretch_of(item, request.query_params.get("page"))
    return Response(
        {
            "document": stretch.usage.document,
            "sentence_number": stretch.usage.sentence_number,
            "page": stretch.page.number,
            "pages": stretch.page.paginator.num_pages,
            "paragraphs": [
                [{"number": each.address.number, "text": each.text} for each in paragraph]
                for paragraph in stretch.paragraphs
            ],
        }
    )


urls = [
    path("corpora/<name>/words/", FrequencyList.as_view(), name="api-corpus-words"),
    path("samples/draw/", DrawSample.as_view(), name="api-sample-draw"),
    path("samples/import/", ImportSample.as_view(), name="api-sample-import"),
    path("campaigns/<name>/add-words/", AddWords.as_view(), name="api-sample-add-words"),
    path("campaigns/<name>/report/", SampleReport.as_view(), name="api-sample-report"),
    path("campaigns/<name>/baselines/", SampleBaselines.as_view(), name="api-sample-baselines"),
    path("campaigns/<name>/to-pairs/", SamplePairs.as_view(), name="api-sample-pairs"),
    path(
        "assignments/<int:pk>/document/",
        AssignmentDocument.as_view(),
        name="api-assignment-document",
    ),
    path("items/<int:pk>/document/", ItemDocument.as_view(), name="api-item-document"),
]
