"""The annotation loop."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.campaigns.models import ItemUsage
from annotation.campaigns.models.answers import MAX_NOTE_LENGTH
from annotation.campaigns.selectors.access import access_to
from annotation.campaigns.selectors.answers import (
    USAGE_FIELDS,
    answer_view,
    assignment_view,
    own_answers,
)
from annotation.campaigns.services.answers import record_answer
from annotation.campaigns.services.assignments import next_assignment
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.views import MembersView


class ReplacedAnswerInput(serializers.Serializer[Any]):
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    note = serializers.CharField(allow_blank=True, trim_whitespace=False)


class AnswerInput(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)
    seconds = serializers.FloatField(required=False, min_value=0)
    guidelines_version = serializers.IntegerField(required=False, min_value=1)
    replaces = ReplacedAnswerInput(required=False)


class AnswersQuery(serializers.Serializer[Any]):
    before_turn = serializers.IntegerField(required=False, min_value=0)


class FeedbackOutput(serializers.Serializer[Any]):
    correct = serializers.BooleanField()
    expected = serializers.CharField()
    explanation = serializers.CharField()


class AnswerOutput(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    note = serializers.CharField()
    final = serializers.CharField(help_text="Why the answer can no longer change, or empty.")
    feedback = FeedbackOutput(required=False)


class UsageOutput(serializers.ModelSerializer[ItemUsage]):
    class Meta:
        model = ItemUsage
        fields = USAGE_FIELDS


class ChoiceOutput(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField()
    key = serializers.CharField()
    abstains = serializers.BooleanField()
    definition = serializers.CharField()
    examples = serializers.CharField()
    group = serializers.CharField()


class AssignmentOutput(AnswerOutput):
    lemma = serializers.CharField()
    usages = UsageOutput(many=True)
    labels = serializers.ListField(child=serializers.CharField())
    choices = ChoiceOutput(many=True)
    turn = serializers.IntegerField()
    training = serializers.BooleanField()
    guidelines_version = serializers.IntegerField()


class NextAssignment(MembersView):
    @extend_schema(
        parameters=[OpenApiParameter("ahead", bool)], responses={200: AssignmentOutput, 204: None}
    )
    def post(self, request: Request, name: str) -> Response:
        """Take your next assignment.

        The same one until you answer it; `ahead` gives a second. 204 when none is left.
        """
        user = user_of(request)
        ahead = request.query_params.get("ahead") in ("1", "true")
        assignment_id = next_assignment(user=user, campaign_name=name, ahead=ahead)
        if assignment_id is None:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return Response(assignment_view(user, assignment_id))


class AssignmentDetail(MembersView):
    @extend_schema(responses=AssignmentOutput)
    def get(self, request: Request, pk: int) -> Response:
        """Get an assignment of yours."""
        return Response(assignment_view(user_of(request), pk))


class AssignmentAnswer(MembersView):
    @extend_schema(request=AnswerInput, responses=AnswerOutput)
    def put(self, request: Request, pk: int) -> Response:
        """Answer an assignment; safe to repeat."""
        answer = validated(AnswerInput, request)
        assignment = record_answer(user=user_of(request), assignment_id=pk, **answer)
        return Response(answer_view(assignment))


class OwnAnswers(MembersView):
    @extend_schema(parameters=[AnswersQuery], responses=AnswerOutput(many=True))
    def get(self, request: Request, name: str) -> Response:
        """List your answers, the latest first."""
        member = access_to(user_of(request), name, Right.ANNOTATE).member
        assert member
        return self.page_of(own_answers(member, **validated(AnswersQuery, request)), answer_view)


urls = [
    path("campaigns/<name>/next/", NextAssignment.as_view(), name="api-campaign-next"),
    path("campaigns/<name>/answers/", OwnAnswers.as_view(), name="api-campaign-answers"),
    path("assignments/<int:pk>/", AssignmentDetail.as_view(), name="api-assignment-detail"),
    path("assignments/<int:pk>/answer/", AssignmentAnswer.as_view(), name="api-assignment-answer"),
]
