"""The annotation loop."""

from typing import Any

from django.urls import path
from rest_framework import generics, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.models import Assignment
from annotation.models.answers import MAX_NOTE_LENGTH
from annotation.selectors.answers import answer_view, assignment_view, own_answers
from annotation.selectors.standing import Right, standing_of
from annotation.services.answers import record_answer
from annotation.services.assignments import next_assignment
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated


class AnswerInput(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)
    seconds = serializers.FloatField(required=False, min_value=0)
    guidelines_version = serializers.IntegerField(required=False, min_value=1)


class AnswersQuery(serializers.Serializer[Any]):
    before_turn = serializers.IntegerField(required=False, min_value=0)


class NextAssignment(APIView):
    permission_classes = [IsAuthenticated]

    def post(self, request: Request, name: str) -> Response:
        user = user_of(request)
        ahead = request.query_params.get("ahead") in ("1", "true")
        assignment_id = next_assignment(user=user, campaign_name=name, ahead=ahead)
        if assignment_id is None:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(assignment_view(user, assignment_id))


class AssignmentDetail(APIView):
    permission_classes = [IsAuthenticated]

    def get(self, request: Request, pk: int) -> Response:
        return Response(assignment_view(user_of(request), pk))


class Answer(APIView):
    permission_classes = [IsAuthenticated]

    def put(self, request: Request, pk: int) -> Response:
        answer = validated(AnswerInput, request)
        return Response(
            answer_view(record_answer(user=user_of(request), assignment_id=pk, **answer))
        )


class OwnAnswers(generics.GenericAPIView[Assignment]):
    permission_classes = [IsAuthenticated]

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
