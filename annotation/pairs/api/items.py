from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import generics, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.campaigns.models import Campaign, Item, Task, Usage
from annotation.campaigns.selectors.access import Right, standing_of
from annotation.core.formats.labels import PAIR_LABELS
from annotation.core.pairs.recipe import Recipe, TopUp
from annotation.pairs.models import AdjectiveYield
from annotation.pairs.selectors import items as selectors
from annotation.pairs.selectors.sources import alternatives_to
from annotation.pairs.services import drawing as services
from annotation.pairs.services.imports import launch_upload
from huwic_base.accounts.access import IsLinguist, user_of
from huwic_base.jobs.api import STARTS_JOB, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.operations import operation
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
        return list(map(selectors.shown, item.usages.all()))


class YieldSerializer(serializers.ModelSerializer[AdjectiveYield]):
    reason = serializers.CharField(source="get_limit_display")

    class Meta:
        model = AdjectiveYield
        exclude = ["id", "campaign"]


_SENTENCE = {
    "text": str,
    "start": int,
    "end": int,
    "noun": str,
    "source": str,
    "score": float | None,
    "reasons": [{"criterion": str, "title": str, "factor": float, "words": str}],
}
_SHOWN = {**_SENTENCE, "position": int, "sense": str}
_OFFER = {**_SENTENCE, "key": str, "marked_good": bool}


def _prepared(request: Request, name: str) -> Campaign:
    return standing_of(user_of(request), name, Right.PREPARE, Task.PAIRS).campaign


class Generate(APIView):
    permission_classes = [IsLinguist]

    @operation("Draw a campaign of pairs from an inventory", GenerationInput, **STARTS_JOB)
    def post(self, request: Request) -> Response:
        data = validated(GenerationInput, request)
        subject = {key: data.pop(key) for key in ("name", "inventory", "corpora")}
        job = services.launch_generation(**subject, recipe=Recipe(**data), user=user_of(request))
        return job_accepted(request, job)


class Import(APIView):
    permission_classes = [IsLinguist]

    @operation("Import a campaign of pairs", ImportInput, **STARTS_JOB)
    def post(self, request: Request) -> Response:
        job = launch_upload(user=user_of(request), **validated(ImportInput, request))
        return job_accepted(request, job)


class TopUps(APIView):
    permission_classes = [IsAuthenticated]

    @operation("Draw more pairs", TopUpInput, **STARTS_JOB)
    def post(self, request: Request, name: str) -> Response:
        campaign = _prepared(request, name)
        wanted = TopUp(**validated(TopUpInput, request))
        return job_accepted(
            request, services.launch_top_up(campaign, wanted, user=user_of(request))
        )


@operation("List the pairs with their presupposed labels", ItemsQuery)
class Items(generics.ListAPIView[Item]):
    permission_classes = [IsAuthenticated]
    serializer_class = PreviewedItem

    def get_queryset(self) -> QuerySet[Item]:
        campaign = _prepared(self.request, self.kwargs["name"])
        return selectors.preview(campaign, **validated(ItemsQuery, self.request))


@operation("List how many pairs each adjective gave, and why no more", query={"limit": str})
class Yields(generics.ListAPIView[AdjectiveYield]):
    permission_classes = [IsAuthenticated]
    serializer_class = YieldSerializer

    def get_queryset(self) -> QuerySet[AdjectiveYield]:
        campaign = _prepared(self.request, self.kwargs["name"])
        return selectors.yields_of(campaign, limit=self.request.GET.get("limit", ""))


class Makeup(APIView):
    permission_classes = [IsAuthenticated]

    @operation("See what the pairs are made of", gives="`labels`, `sources` and `limits`.")
    def get(self, request: Request, name: str) -> Response:
        return Response(selectors.makeup_of(_prepared(request, name)))


class DraftItem(APIView):
    permission_classes = [IsAuthenticated]

    @operation("Drop a pair")
    def delete(self, request: Request, pk: int) -> Response:
        services.drop_item(selectors.item_to_prepare(user_of(request), pk)[1])
        return Response(status=status.HTTP_204_NO_CONTENT)


class Sentence(APIView):
    permission_classes = [IsAuthenticated]

    @operation("Get a sentence and its alternatives", gives=(_SHOWN, {"alternatives": [_OFFER]}))
    def get(self, request: Request, pk: int, position: int) -> Response:
        usage = self._usage(pk, position)
        offers = selectors.offers_of(alternatives_to(usage))
        return Response({**selectors.shown(usage), "alternatives": offers})

    @operation("Swap a sentence for the alternative with this key", SwapInput, gives=_SHOWN)
    def put(self, request: Request, pk: int, position: int) -> Response:
        services.swap_sentence(self._usage(pk, position), validated(SwapInput, request)["key"])
        return Response(selectors.shown(self._usage(pk, position)))

    def _usage(self, pk: int, position: int) -> Usage:
        return selectors.usage_of(selectors.item_to_prepare(user_of(self.request), pk)[1], position)


urls = [
    path("pairs/generate/", Generate.as_view(), name="api-pairs-generate"),
    path("pairs/import/", Import.as_view(), name="api-pairs-import"),
    path("campaigns/<name>/top-ups/", TopUps.as_view(), name="api-campaign-top-ups"),
    path("campaigns/<name>/items/", Items.as_view(), name="api-campaign-items"),
    path("campaigns/<name>/adjectives/", Yields.as_view(), name="api-campaign-yields"),
    path("campaigns/<name>/makeup/", Makeup.as_view(), name="api-campaign-makeup"),
    path("items/<int:pk>/", DraftItem.as_view(), name="api-item-drop"),
    path("items/<int:pk>/sentences/<int:position>/", Sentence.as_view(), name="api-item-sentence"),
]
