"""Rounds of questions to a language model."""

from typing import Any
from uuid import UUID

from django.http import StreamingHttpResponse
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from huwic_base import uploads
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted, result_or_job
from huwic_base.web.api import validated
from huwic_base.web.schema import FILE
from huwic_base.web.views import LinguistsView
from induction.suggestions import selectors
from induction.suggestions.forms import MAX_TOP
from induction.suggestions.services import launching
from induction.suggestions.word_lists import WordList


class RoundInput(serializers.Serializer[Any]):
    model = serializers.CharField()
    top = serializers.IntegerField(min_value=1, max_value=MAX_TOP, required=False)
    word = serializers.CharField(required=False)


class RepliesInput(serializers.Serializer[Any]):
    file = serializers.FileField()


class RoundFigures(serializers.Serializer[Any]):
    answered = serializers.IntegerField()
    unanswered = serializers.IntegerField()
    tokens = serializers.IntegerField(help_text="About how many the unanswered questions have.")
    faults = serializers.DictField(child=serializers.IntegerField())


class RoundOutput(RoundFigures):
    round = serializers.UUIDField()
    words = serializers.IntegerField(help_text="How many were prepared, or got a suggestion.")


class WordListView(LinguistsView):
    kind: type[WordList] = WordList  # type: ignore[type-abstract]  # Each route gives its own.

    @property
    def word_list(self) -> WordList:
        return self.kind.named(self.kwargs["name"], user_of(self.request))


class Rounds(WordListView):
    @extend_schema(request=RoundInput, responses={201: RoundOutput, **JOB_ACCEPTED})
    def post(self, request: Request, name: str) -> Response:
        """Prepare a round of questions for a language model. Nothing is sent."""
        word_list, given = self.word_list, validated(RoundInput, request)
        work = launching.launch_preparing(word_list, **given, user=user_of(request))
        return result_or_job(request, work, status.HTTP_201_CREATED)


class RoundDetail(WordListView):
    @extend_schema(responses=RoundFigures)
    def get(self, request: Request, name: str, round_id: UUID) -> Response:
        """Count a round's answered, unanswered and failed questions."""
        return Response(selectors.round_figures(selectors.in_round(self.word_list, round_id)))


class RoundSending(WordListView):
    @extend_schema(request=None, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str, round_id: UUID) -> Response:
        """Send a round's unanswered questions to the server that is set."""
        job = launching.launch_asking(self.word_list, round_id, user=user_of(request))
        return job_accepted(request, job)


class RoundRequests(WordListView):
    @extend_schema(responses={(200, "*/*"): FILE})
    def get(self, request: Request, name: str, round_id: UUID) -> StreamingHttpResponse:
        """Get a round's unanswered questions, as an OpenAI batch."""
        return selectors.batch_download(self.word_list, round_id)


class Replies(WordListView):
    @extend_schema(
        request={"multipart/form-data": RepliesInput}, responses={200: RoundOutput, **JOB_ACCEPTED}
    )
    def post(self, request: Request, name: str) -> Response:
        """Read the output of a batch."""
        word_list = self.word_list
        with uploads.received([validated(RepliesInput, request)["file"]], "") as files:
            work = launching.launch_reading(word_list, files, user=user_of(request))
        return result_or_job(request, work)


def urls_for(kind: type[WordList]) -> list[URLPattern]:
    base = f"{kind.prefix}/<name>/suggestions/"
    views = {
        "suggest": (base, Rounds),
        "replies": (f"{base}replies/", Replies),
        "round": (f"{base}<uuid:round_id>/", RoundDetail),
        "round-send": (f"{base}<uuid:round_id>/send/", RoundSending),
        "round-requests": (f"{base}<uuid:round_id>/requests/", RoundRequests),
    }
    return [
        path(route, view.as_view(kind=kind), name=f"api-{kind.kind}-{name}")
        for name, (route, view) in views.items()
    ]
