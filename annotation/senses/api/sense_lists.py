"""The words of a lexical sample, and their senses."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import generics, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.campaigns.selectors.access import Right
from annotation.core.senses.sense_table import DESCRIPTIONS
from annotation.senses.models import Sense, Word
from annotation.senses.selectors.results import merge_preview, readings_of
from annotation.senses.selectors.samples import sample_standing, word_for
from annotation.senses.selectors.sense_lists import sense_for
from annotation.senses.services import sense_lists as services
from annotation.senses.services.imports import senses_in_file
from huwic_base.accounts.access import user_of
from huwic_base.web.api import Pagination, validated
from huwic_base.web.operations import Page, operation


class SenseOutput(serializers.ModelSerializer[Sense]):
    class Meta:
        model = Sense
        fields = ["id", "label", "senseid", "name", *DESCRIPTIONS, "retired", "merged_into"]


class WordOutput(serializers.ModelSerializer[Word]):
    senses = SenseOutput(many=True)

    class Meta:
        model = Word
        fields = ["id", "name", "lemma", "pos", "frequency", "senses"]


class NewSense(serializers.ModelSerializer[Sense]):
    class Meta:
        model = Sense
        fields = ["name", *DESCRIPTIONS]


class SenseChange(NewSense):
    name = serializers.CharField(required=False)


class SenseTableInput(serializers.Serializer[Any]):
    file = serializers.FileField()


class MergeInput(serializers.Serializer[Any]):
    target = serializers.IntegerField()


class SplitInput(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField())


_READING = {
    "id": int,
    "text": str,
    "start": int,
    "end": int,
    "resolution": str,
    "margin": float | None,
    "suggested": str | None,
}


@operation("List a sample's words and their senses")
class Words(generics.ListAPIView[Word]):
    permission_classes = [IsAuthenticated]
    serializer_class = WordOutput

    def get_queryset(self) -> QuerySet[Word]:
        standing = sample_standing(user_of(self.request), self.kwargs["name"])
        return standing.campaign.words.prefetch_related("senses")


class SenseTable(APIView):
    permission_classes = [IsAuthenticated]

    @operation(
        "Import a table of senses",
        SenseTableInput,
        gives={"added": int, "updated": int, "other_words": int},
    )
    def post(self, request: Request, name: str) -> Response:
        campaign = sample_standing(user_of(request), name, Right.DEFINE).campaign
        lists = senses_in_file(**validated(SenseTableInput, request))
        return Response(services.import_senses(campaign, lists))


class WordSenses(APIView):
    permission_classes = [IsAuthenticated]

    @operation("Add a sense", NewSense, gives=SenseOutput, status=201)
    def post(self, request: Request, pk: int) -> Response:
        _standing, word = word_for(user_of(request), pk, Right.DEFINE)
        sense = services.add_sense(word, **validated(NewSense, request))
        return Response(SenseOutput(sense).data, status.HTTP_201_CREATED)


class SenseView(APIView):
    permission_classes = [IsAuthenticated]

    def sense(self, pk: int, right: Right = Right.DEFINE) -> Sense:
        return sense_for(user_of(self.request), pk, right)[1]


class SenseDetail(SenseView):
    @operation("Change a sense", SenseChange, gives=SenseOutput)
    def patch(self, request: Request, pk: int) -> Response:
        services.edit_sense(sense := self.sense(pk), **validated(SenseChange, request))
        return Response(SenseOutput(sense).data)

    @operation("Retire a sense")
    def delete(self, request: Request, pk: int) -> Response:
        services.retire(self.sense(pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Restore(SenseView):
    @operation("Restore a retired or merged sense", gives=SenseOutput)
    def post(self, request: Request, pk: int) -> Response:
        services.restore(sense := self.sense(pk))
        return Response(SenseOutput(sense).data)


class Merge(SenseView):
    @operation("Preview a merge", MergeInput, gives="What the merge would do to the agreement.")
    def get(self, request: Request, pk: int) -> Response:
        source = self.sense(pk, Right.SEE_RESULTS)
        target = self.sense(validated(MergeInput, request)["target"], Right.SEE_RESULTS)
        services.check_mergeable(source, target)
        return Response(merge_preview(source, target))

    @operation("Merge a sense into another", MergeInput, gives=SenseOutput)
    def put(self, request: Request, pk: int) -> Response:
        source = self.sense(pk)
        services.merge(source, self.sense(validated(MergeInput, request)["target"]))
        return Response(SenseOutput(source).data)


class Split(SenseView):
    @operation("Split a sense", SplitInput, gives=[SenseOutput], status=201)
    def post(self, request: Request, pk: int) -> Response:
        parts = services.split(self.sense(pk), **validated(SplitInput, request))
        return Response(SenseOutput(parts, many=True).data, status.HTTP_201_CREATED)


class SenseUsages(APIView):
    permission_classes = [IsAuthenticated]

    @operation("List the usages that have a sense", gives=Page(_READING))
    def get(self, request: Request, pk: int) -> Response:
        standing, sense = sense_for(user_of(request), pk, Right.SEE_RESULTS)
        rows: Any = [
            {
                "id": reading.item.pk,
                **{name: getattr(reading.usage, name) for name in ("text", "start", "end")},
                "resolution": reading.item.resolution,
                "margin": reading.margin,
                "suggested": reading.rival and reading.rival.label,
            }
            for reading in readings_of(standing, sense)
        ]
        pagination = Pagination()
        return pagination.get_paginated_response(pagination.paginate_queryset(rows, request))


_SENSE = "words/senses/<int:pk>"

urls = [
    path("campaigns/<name>/words/", Words.as_view(), name="api-sample-words"),
    path("campaigns/<name>/senses/", SenseTable.as_view(), name="api-sample-senses"),
    path("words/<int:pk>/senses/", WordSenses.as_view(), name="api-word-senses"),
    path(f"{_SENSE}/", SenseDetail.as_view(), name="api-word-sense"),
    path(f"{_SENSE}/restore/", Restore.as_view(), name="api-word-sense-restore"),
    path(f"{_SENSE}/merge/", Merge.as_view(), name="api-word-sense-merge"),
    path(f"{_SENSE}/split/", Split.as_view(), name="api-word-sense-split"),
    path(f"{_SENSE}/usages/", SenseUsages.as_view(), name="api-word-sense-usages"),
]
