from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.urls import path
from rest_framework import generics, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.adjudication import selectors, services
from annotation.campaigns.models import Item, Usage
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.access import Right, standing_of
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.operations import Page, operation


class UsageOutput(serializers.ModelSerializer[Usage]):
    class Meta:
        model = Usage
        fields = ["text", "start", "end", "before", "after"]


class DisputeOutput(serializers.ModelSerializer[Item]):
    usages = UsageOutput(many=True)

    class Meta:
        model = Item
        fields = ["id", "lemma", "usages", "resolution"]


class DecisionInput(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)


class CommentInput(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_NOTE_LENGTH)


_COMMENT = {"author": str, "text": str, "created_at": datetime}


class Disputes(generics.GenericAPIView[Item]):
    permission_classes = [IsAuthenticated]

    @operation(
        "List the items that wait for a decision",
        gives=Page((DisputeOutput, {"answers?": [selectors.ShownAnswer]})),
    )
    def get(self, request: Request, name: str) -> Response:
        standing = standing_of(user_of(request), name)
        waiting = selectors.disputes(standing).prefetch_related("usages")
        items = list(self.paginate_queryset(waiting) or [])
        rows = DisputeOutput(items, many=True).data
        if standing.has(Right.SEE_RESULTS):
            answers = selectors.answers_to(items, standing)
            for row in rows:
                row["answers"] = [asdict(answer) for answer in answers[row["id"]]]
        return self.get_paginated_response(rows)


class ItemDecision(APIView):
    permission_classes = [IsAuthenticated]

    @operation(
        "Decide an item", DecisionInput, gives={"id": int, "label": str | None, "resolution": str}
    )
    def put(self, request: Request, pk: int) -> Response:
        standing, item = selectors.item_for(user_of(request), pk)
        standing.require(Right.ADJUDICATE)
        services.decide(standing, item, **validated(DecisionInput, request))
        return Response(
            {"id": pk, "label": item.final_label or None, "resolution": item.resolution}
        )


class ItemComments(APIView):
    permission_classes = [IsAuthenticated]

    @operation("Read an item's discussion", gives={"results": [_COMMENT], "next": None})
    def get(self, request: Request, pk: int) -> Response:
        standing, item = selectors.item_for(user_of(request), pk)
        selectors.check_may_discuss(standing, item)
        comments = [
            {"author": author, "text": comment.text, "created_at": comment.created_at}
            for author, comment in selectors.shown_comments(item)
        ]
        return Response({"results": comments, "next": None})

    @operation("Comment on an item", CommentInput, status=201)
    def post(self, request: Request, pk: int) -> Response:
        standing, item = selectors.item_for(user_of(request), pk)
        services.comment(standing, item, **validated(CommentInput, request))
        return Response(status=status.HTTP_201_CREATED)


urls = [
    path("campaigns/<name>/disputes/", Disputes.as_view(), name="api-campaign-disputes"),
    path("items/<int:pk>/decision/", ItemDecision.as_view(), name="api-item-decision"),
    path("items/<int:pk>/comments/", ItemComments.as_view(), name="api-item-comments"),
]
