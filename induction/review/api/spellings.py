"""Linguists' rulings on which spellings are one word."""

from typing import Any

import msgspec
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, result_or_job
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsView
from induction.review.models import Inventory
from induction.review.services import launching


class SameAs(serializers.Serializer[Any]):
    same_as = serializers.CharField(allow_null=True)


class SpellingRulingOutput(SameAs):
    spelling = serializers.CharField()
    signed = serializers.DictField(child=serializers.CharField())


class WithdrawnRulingOutput(serializers.Serializer[Any]):
    spelling = serializers.CharField()


class SpellingList(LinguistsView):
    @extend_schema(responses=SpellingRulingOutput(many=True))
    def get(self, request: Request, name: str) -> Response:
        """List the spellings that linguists have joined or parted."""
        return self.page_of(Inventory.objects.named(name).spelling_rulings, msgspec.to_builtins)


class SpellingDetail(LinguistsView):
    @extend_schema(request=SameAs, responses={200: SpellingRulingOutput, **JOB_ACCEPTED})
    def put(self, request: Request, name: str, spelling: str) -> Response:
        """Join a spelling to the word `same_as`, or with null make it a word of its own."""
        inventory, given = Inventory.objects.named(name), validated(SameAs, request)
        work = launching.launch_ruling(inventory, spelling=spelling, **given, user=user_of(request))
        return result_or_job(request, work)

    @extend_schema(responses={200: WithdrawnRulingOutput, **JOB_ACCEPTED})
    def delete(self, request: Request, name: str, spelling: str) -> Response:
        """Take back the ruling on a spelling."""
        inventory = Inventory.objects.named(name)
        work = launching.launch_withdrawal(inventory, spelling=spelling, user=user_of(request))
        return result_or_job(request, work)


_SPELLINGS = "inventories/<name>/spellings/"
urls = [
    path(_SPELLINGS, SpellingList.as_view(), name="api-spelling-list"),
    path(f"{_SPELLINGS}<path:spelling>/", SpellingDetail.as_view(), name="api-spelling-detail"),
]
