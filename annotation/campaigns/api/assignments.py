"""The annotation loop."""

from typing import Any, get_type_hints

from django.urls import path
from rest_framework import generics, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.campaigns.models import Assignment
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.access import Right, standing_of
from annotation.campaigns.selectors.answers import answer_view, assignment_view, own_answers
from annotation.campaigns.selectors.choices import Choice
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.assignments import next_assignment
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.operations import Page, operation


class AnswerInput(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)
    seconds = serializers.FloatField(required=False, min_value=0)
    guidelines_version = serializers.IntegerField(required=False, min_value=1)


class AnswersQuery(serializers.Serializer[Any]):
    before_turn = serializers.IntegerField(required=False, min_value=0)


_FEEDBACK = {"correct": bool, "expected": str, "explanation": str}
_ANSWER = {"id": int, "label": str | None, "note": str, "feedback?": _FEEDBACK}
_ASSIGNMENT = {
    **_ANSWER,
    "lemma": str,
    "usages": [{"text": str, "start": int, "end": int, "before": str, "after": str}],
    "labels": [str],
    "choices": [get_type_hints(Choice)],
    "turn": int,
    "training": bool,
    "guidelines_version": int,
}


class NextAssignment(APIView):
    permission_classes = [IsAuthenticated]

    @operation(
        "Take your next assignment", query={"ahead": bool}, gives=_ASSIGNMENT, or_nothing=True
    )
    def post(self, request: Request, name: str) -> Response:
        """The same one until you answer it; `ahead` gives a second. 204 when none is left."""
        user = user_of(request)
        ahead = request.query_params.get("ahead") in ("1", "true")
        assignment_id = next_assignment(user=user, campaign_name=name, ahead=ahead)
        if assignment_id is None:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(assignment_view(user, assignment_id))


class AssignmentDetail(APIView):
    permission_classes = [IsAuthenticated]

    @operation("Get an assignment of yours", gives=_ASSIGNMENT)
    def get(self, request: Request, pk: int) -> Response:
        return Response(assignment_view(user_of(request), pk))


class Answer(APIView):
    permission_classes = [IsAuthenticated]

    @operation("Answer an assignment; safe to repeat", AnswerInput, gives=_ANSWER)
    def put(self, request: Request, pk: int) -> Response:
        answer = validated(AnswerInput, request)
        return Response(
            answer_view(record_answer(user=user_of(request), assignment_id=pk, **answer))
        )


class OwnAnswers(generics.GenericAPIView[Assignment]):
    permission_classes = [IsAuthenticated]

    @operation("List your answers, the latest first", AnswersQuery, gives=Page(_ANSWER))
    def get(self, request: Request, name: str) -> Response:
        member = standing_of(user_of(request), name, Right.ANNOTATE).member
        assert member
        page = self.paginate_queryset(own_answers(member, **validated(AnswersQuery, request))) or []
        return self.get_paginated_response([answer_view(assignment) for assignment in page])


urls = [
    path("campaigns/<name>/next/", NextAssignment.as_view(), name="api-campaign-next"),
    path("campaigns/<name>/answers/", OwnAnswers.as_view(), name="api-campaign-answers"),
    path("assignments/<int:pk>/", AssignmentDetail.as_view(), name="api-assignment-detail"),
    path("assignments/<int:pk>/answer/", Answer.as_view(), name="api-assignment-answer"),
]
