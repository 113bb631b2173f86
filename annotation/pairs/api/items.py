"""Checking pairs: looking through them, changing poor ones, and seeing what was overturned."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.campaigns.models import Campaign, Item, ItemUsage
from annotation.core.formats.labels import PAIR_LABELS
from annotation.pairs.models import AdjectiveYield
from annotation.pairs.selectors import items as selectors
from annotation.pairs.selectors.makeup import makeup_of
from annotation.pairs.selectors.overturned import overturned_distinctions
from annotation.pairs.selectors.shortcuts import draft_shortcuts_of
from annotation.pairs.selectors.sources import alternatives_to
from annotation.pairs.services.drafts import drop_item, drop_ruled_out_items, swap_sentence
from annotation.pairs.services.shortcuts import launch_measuring
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsView, MembersView


class SwapInput(serializers.Serializer[Any]):
    key = serializers.CharField()


class ItemsQuery(serializers.Serializer[Any]):
    word = serializers.CharField(required=False, allow_blank=True)
    pos = serializers.CharField(required=False, allow_blank=True)
    label = serializers.ChoiceField(PAIR_LABELS, required=False, allow_blank=True)  # type: ignore[assignment]
    order = serializers.ChoiceField(["word", "score"], required=False, allow_blank=True)
    suspended = serializers.BooleanField(default=False)
    ruled_out = serializers.BooleanField(default=False)


class PreviewedItem(serializers.ModelSerializer[Item]):
    usages = serializers.SerializerMethodField()

    class Meta:
        model = Item
        fields = [
            "id",
            "lemma",
            "pos",
            "presupposed",
            "distinction",
            "similarity",
            "external_id",
            "purpose",
            "usages",
        ]

    def get_usages(self, item: Item) -> list[dict[str, Any]]:
        return list(map(selectors.describe_usage, item.usages.all()))


class YieldSerializer(serializers.ModelSerializer[AdjectiveYield]):
    reason = serializers.CharField(source="get_limit_display")

    class Meta:
        model = AdjectiveYield
        exclude = ["id", "campaign"]


class ReasonOutput(serializers.Serializer[Any]):
    criterion = serializers.CharField()
    title = serializers.CharField()
    factor = serializers.FloatField()
    words = serializers.CharField()


class SentenceOutput(serializers.Serializer[Any]):
    text = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    preverb_start = serializers.IntegerField(allow_null=True)
    preverb_end = serializers.IntegerField(allow_null=True)
    noun = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    score = serializers.FloatField(allow_null=True)
    reasons = ReasonOutput(many=True)


class AlternativeOutput(SentenceOutput):
    key = serializers.CharField()
    marked_good = serializers.BooleanField()


class PairSentenceOutput(SentenceOutput):
    position = serializers.IntegerField()
    sense = serializers.CharField()


class SwappableSentenceOutput(PairSentenceOutput):
    alternatives = AlternativeOutput(many=True)


class OverturnedSerializer(serializers.Serializer[Any]):
    campaign = serializers.CharField()
    lemma = serializers.CharField()
    pos = serializers.CharField()
    distinction = serializers.CharField()
    presupposed = serializers.CharField()
    overturned = serializers.IntegerField()
    settled = serializers.IntegerField()


def _prepared(request: Request, name: str) -> Campaign:
    return selectors.access_to_prepare(user_of(request), name).campaign


@extend_schema(parameters=[ItemsQuery])
class PairList(MembersView, generics.ListAPIView[Item]):
    """List the pairs with their presupposed labels."""

    serializer_class = PreviewedItem

    def get_queryset(self) -> QuerySet[Item]:
        campaign = _prepared(self.request, self.kwargs["name"])
        return selectors.preview(campaign, **validated(ItemsQuery, self.request))


@extend_schema(parameters=[OpenApiParameter("limit", str)])
class YieldList(MembersView, generics.ListAPIView[AdjectiveYield]):
    """List how many pairs each word gave, and why no more."""

    serializer_class = YieldSerializer

    def get_queryset(self) -> QuerySet[AdjectiveYield]:
        campaign = _prepared(self.request, self.kwargs["name"])
        return selectors.yields_of(campaign, limit=self.request.GET.get("limit", ""))


class PairMakeup(MembersView):
    @extend_schema(responses=OpenApiResponse(dict, "`labels`, `sources` and `limits`."))
    def get(self, request: Request, name: str) -> Response:
        """See what the pairs are made of."""
        return Response(makeup_of(_prepared(request, name)))


class PairShortcuts(MembersView):
    @extend_schema(responses=OpenApiResponse(dict, "`baselines`, `best`, `by_pos` and `outdated`."))
    def get(self, request: Request, name: str) -> Response:
        """See how far shortcuts get on the presupposed labels."""
        unmeasured: dict[str, Any] = {"baselines": {}, "best": None, "by_pos": {}, "outdated": True}
        return Response(draft_shortcuts_of(_prepared(request, name)) or unmeasured)

    @extend_schema(request=None, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Measure the shortcuts again."""
        job = launch_measuring(_prepared(request, name), user=user_of(request))
        return job_accepted(request, job)


class DraftItem(MembersView):
    def delete(self, request: Request, pk: int) -> Response:
        """Drop a pair."""
        drop_item(selectors.item_to_prepare(user_of(request), pk)[1])
        return Response(status=status.HTTP_204_NO_CONTENT)


class RuledOutItems(MembersView):
    @extend_schema(responses=OpenApiResponse(dict, "How many were `dropped`."))
    def delete(self, request: Request, name: str) -> Response:
        """Drop the pairs of a draft that the review has ruled out."""
        return Response({"dropped": drop_ruled_out_items(_prepared(request, name))})


class ItemSentence(MembersView):
    @extend_schema(responses=SwappableSentenceOutput)
    def get(self, request: Request, pk: int, position: int) -> Response:
        """Get a sentence and its alternatives."""
        usage = self._usage(pk, position)
        offers = selectors.describe_alternatives(alternatives_to(usage))
        return Response({**selectors.describe_usage(usage), "alternatives": offers})

    @extend_schema(request=SwapInput, responses=PairSentenceOutput)
    def put(self, request: Request, pk: int, position: int) -> Response:
        """Swap a sentence for the alternative with this key."""
        swap_sentence(self._usage(pk, position), validated(SwapInput, request)["key"])
        return Response(selectors.describe_usage(self._usage(pk, position)))

    def _usage(self, pk: int, position: int) -> ItemUsage:
        return selectors.usage_of(selectors.item_to_prepare(user_of(self.request), pk)[1], position)


class OverturnedList(LinguistsView):
    @extend_schema(responses=OverturnedSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the distinctions that annotators overturned."""
        flags = overturned_distinctions(user_of(request))
        return self.page_of(flags, OverturnedSerializer().to_representation)


urls = [
    path("campaigns/<name>/items/", PairList.as_view(), name="api-campaign-items"),
    path("campaigns/<name>/adjectives/", YieldList.as_view(), name="api-campaign-yields"),
    path("campaigns/<name>/makeup/", PairMakeup.as_view(), name="api-campaign-makeup"),
    path("campaigns/<name>/shortcuts/", PairShortcuts.as_view(), name="api-campaign-shortcuts"),
    path("campaigns/<name>/ruled-out/", RuledOutItems.as_view(), name="api-campaign-ruled-out"),
    path("items/<int:pk>/", DraftItem.as_view(), name="api-item-drop"),
    path(
        "items/<int:pk>/sentences/<int:position>/", ItemSentence.as_view(), name="api-item-sentence"
    ),
    path("overturned/", OverturnedList.as_view(), name="api-overturned-list"),
]
