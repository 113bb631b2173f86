from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.campaigns.models import Campaign, Item, ItemUsage
from annotation.core.formats.labels import PAIR_LABELS
from annotation.core.pairs.recipe import Recipe, TopUp
from annotation.pairs.models import AdjectiveYield
from annotation.pairs.selectors import items as selectors
from annotation.pairs.selectors.sources import alternatives_to
from annotation.pairs.services import drawing as services
from annotation.pairs.services.imports import launch_upload
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsView, MembersView
from induction.corpus.models import Corpus
from induction.review.models import Inventory


class GenerationInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    inventory = serializers.SlugRelatedField("name", queryset=Inventory.objects.all())
    corpora = serializers.SlugRelatedField("name", queryset=Corpus.objects.all(), many=True)
    per_adjective = serializers.IntegerField(required=False)
    different_percent = serializers.IntegerField(required=False)
    seed = serializers.IntegerField(required=False)
    min_score = serializers.FloatField(required=False)
    weights = serializers.DictField(child=serializers.FloatField(), required=False)
    only = serializers.ListField(child=serializers.CharField(), required=False)
    exclude = serializers.ListField(child=serializers.CharField(), required=False)
    quotas = serializers.DictField(child=serializers.IntegerField(), required=False)


class ImportInput(serializers.Serializer[Any]):
    name = serializers.CharField()
    file = serializers.FileField()
    gold = serializers.FileField(required=False)
    language = serializers.CharField(required=False)
    licence = serializers.CharField(required=False)
    citation = serializers.CharField(required=False)


class TopUpInput(serializers.Serializer[Any]):
    label = serializers.CharField(required=False)  # type: ignore[assignment]
    per_adjective = serializers.IntegerField(required=False)
    decoys = serializers.IntegerField(required=False)


class SwapInput(serializers.Serializer[Any]):
    key = serializers.CharField()


class ItemsQuery(serializers.Serializer[Any]):
    word = serializers.CharField(required=False, allow_blank=True)
    label = serializers.ChoiceField(PAIR_LABELS, required=False, allow_blank=True)  # type: ignore[assignment]
    order = serializers.ChoiceField(["word", "score"], required=False, allow_blank=True)
    suspended = serializers.BooleanField(default=False)


class PreviewedItem(serializers.ModelSerializer[Item]):
    usages = serializers.SerializerMethodField()

    class Meta:
        model = Item
        fields = ["id", "lemma", "presupposed", "distinction", "external_id", "purpose", "usages"]

    def get_usages(self, item: Item) -> list[dict[str, Any]]:
        return list(map(selectors.describe_usage, item.usages.all()))


class YieldSerializer(serializers.ModelSerializer[AdjectiveYield]):
    reason = serializers.CharField(source="get_limit_display")

    class Meta:
        model = AdjectiveYield
        exclude = ["id", "campaign"]


def _prepared(request: Request, name: str) -> Campaign:
    return selectors.access_to_prepare(user_of(request), name).campaign


class ReasonOutput(serializers.Serializer[Any]):
    criterion = serializers.CharField()
    title = serializers.CharField()
    factor = serializers.FloatField()
    words = serializers.CharField()


class SentenceOutput(serializers.Serializer[Any]):
    text = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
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


class PairGeneration(LinguistsView):
    @extend_schema(request=GenerationInput, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Draw a campaign of pairs from an inventory."""
        data = validated(GenerationInput, request)
        subject = {key: data.pop(key) for key in ("name", "inventory", "corpora")}
        job = services.launch_generation(**subject, recipe=Recipe(**data), user=user_of(request))
        return job_accepted(request, job)


class PairImport(LinguistsView):
    @extend_schema(request=ImportInput, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Import a campaign of pairs."""
        job = launch_upload(user=user_of(request), **validated(ImportInput, request))
        return job_accepted(request, job)


class TopUps(MembersView):
    @extend_schema(request=TopUpInput, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Draw more pairs."""
        campaign = _prepared(request, name)
        wanted = TopUp(**validated(TopUpInput, request))
        return job_accepted(
            request, services.launch_top_up(campaign, wanted, user=user_of(request))
        )


@extend_schema(parameters=[ItemsQuery])
class PairList(MembersView, generics.ListAPIView[Item]):
    """List the pairs with their presupposed labels."""

    serializer_class = PreviewedItem

    def get_queryset(self) -> QuerySet[Item]:
        campaign = _prepared(self.request, self.kwargs["name"])
        return selectors.preview(campaign, **validated(ItemsQuery, self.request))


@extend_schema(parameters=[OpenApiParameter("limit", str)])
class YieldList(MembersView, generics.ListAPIView[AdjectiveYield]):
    """List how many pairs each adjective gave, and why no more."""

    serializer_class = YieldSerializer

    def get_queryset(self) -> QuerySet[AdjectiveYield]:
        campaign = _prepared(self.request, self.kwargs["name"])
        return selectors.yields_of(campaign, limit=self.request.GET.get("limit", ""))


class PairMakeup(MembersView):
    @extend_schema(responses=OpenApiResponse(dict, "`labels`, `sources` and `limits`."))
    def get(self, request: Request, name: str) -> Response:
        """See what the pairs are made of."""
        return Response(selectors.makeup_of(_prepared(request, name)))


class DraftItem(MembersView):
    def delete(self, request: Request, pk: int) -> Response:
        """Drop a pair."""
        services.drop_item(selectors.item_to_prepare(user_of(request), pk)[1])
        return Response(status=status.HTTP_204_NO_CONTENT)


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
        services.swap_sentence(self._usage(pk, position), validated(SwapInput, request)["key"])
        return Response(selectors.describe_usage(self._usage(pk, position)))

    def _usage(self, pk: int, position: int) -> ItemUsage:
        return selectors.usage_of(selectors.item_to_prepare(user_of(self.request), pk)[1], position)


urls = [
    path("pairs/generate/", PairGeneration.as_view(), name="api-pairs-generate"),
    path("pairs/import/", PairImport.as_view(), name="api-pairs-import"),
    path("campaigns/<name>/top-ups/", TopUps.as_view(), name="api-campaign-top-ups"),
    path("campaigns/<name>/items/", PairList.as_view(), name="api-campaign-items"),
    path("campaigns/<name>/adjectives/", YieldList.as_view(), name="api-campaign-yields"),
    path("campaigns/<name>/makeup/", PairMakeup.as_view(), name="api-campaign-makeup"),
    path("items/<int:pk>/", DraftItem.as_view(), name="api-item-drop"),
    path(
        "items/<int:pk>/sentences/<int:position>/", ItemSentence.as_view(), name="api-item-sentence"
    ),
]
