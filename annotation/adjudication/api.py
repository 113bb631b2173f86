from dataclasses import asdict
from datetime import UTC
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.adjudication import selectors, services
from annotation.campaigns.api.assignments import UsageOutput
from annotation.campaigns.models import Item
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.access import access_to, item_for
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.views import MembersView


class DecisionInput(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)
    decisions_seen = serializers.IntegerField(required=False, min_value=0)


class CommentInput(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_NOTE_LENGTH)


class ShownAnswerOutput(serializers.Serializer[Any]):
    annotator = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField()
    note = serializers.CharField()


class DisputeOutput(serializers.ModelSerializer[Item]):
    usages = UsageOutput(many=True)
    answers = ShownAnswerOutput(many=True, required=False)
    decisions = serializers.IntegerField(source="decision_count")

    class Meta:
        model = Item
        fields = ["id", "lemma", "usages", "resolution", "answers", "decisions"]


class DecisionOutput(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    resolution = serializers.CharField()
    decisions = serializers.IntegerField()


class CommentOutput(serializers.Serializer[Any]):
    author = serializers.CharField(source="author_name")
    text = serializers.CharField()
    created_at = serializers.DateTimeField(default_timezone=UTC)


class DiscussionOutput(serializers.Serializer[Any]):
    results = CommentOutput(many=True)
    next = serializers.CharField(allow_null=True)


class DisputeList(MembersView, generics.GenericAPIView[Item]):
    @extend_schema(responses=DisputeOutput(many=True))
    def get(self, request: Request, name: str) -> Response:
        """List the items that wait for a decision."""
        access = access_to(user_of(request), name)
        waiting = selectors.with_decision_counts(selectors.disputes(access))
        items = list(self.paginate_queryset(waiting.prefetch_related("usages")) or [])
        rows = DisputeOutput(items, many=True).data
        if access.has(Right.SEE_RESULTS):
            answers = selectors.answers_to(items, access)
            for row in rows:
                row["answers"] = [asdict(answer) for answer in answers[row["id"]]]
        return self.get_paginated_response(rows)


class ItemDecision(MembersView):
    @extend_schema(request=DecisionInput, responses=DecisionOutput)
    def put(self, request: Request, pk: int) -> Response:
        """Decide an item."""
        access, item = item_for(user_of(request), pk)
        access.require(Right.ADJUDICATE)
        services.decide(access, item, **validated(DecisionInput, request))
        outcome = {"label": item.final_label or None, "resolution": item.resolution}
        return Response({"id": pk, **outcome, "decisions": item.decisions.count()})


class ItemComments(MembersView):
    @extend_schema(responses=DiscussionOutput)
    def get(self, request: Request, pk: int) -> Response:
        """Read an item's discussion."""
        access, item = item_for(user_of(request), pk)
        selectors.check_may_discuss(access, item)
        comments = item.comments.select_related("author__user")
        return Response(DiscussionOutput({"results": comments, "next": None}).data)

    @extend_schema(request=CommentInput, responses={201: None})
    def post(self, request: Request, pk: int) -> Response:
        """Comment on an item."""
        access, item = item_for(user_of(request), pk)
        services.comment(access, item, **validated(CommentInput, request))
        return Response(status=status.HTTP_201_CREATED)


urls = [
    path("campaigns/<name>/disputes/", DisputeList.as_view(), name="api-campaign-disputes"),
    path("items/<int:pk>/decision/", ItemDecision.as_view(), name="api-item-decision"),
    path("items/<int:pk>/comments/", ItemComments.as_view(), name="api-item-comments"),
]
