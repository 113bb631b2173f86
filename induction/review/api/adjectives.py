"""The adjectives of an inventory, and their edits."""

from typing import Any

import msgspec
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsView
from induction.core.review.edits.parsing import parse_edit
from induction.review.api import serializers
from induction.review.models import Adjective, Inventory
from induction.review.selectors import concordance
from induction.review.selectors.adjectives import adjective_in, compare_senses
from induction.review.selectors.history import history
from induction.review.selectors.queue import QueueFilter, queue
from induction.review.selectors.suggestions import waiting_suggestion
from induction.review.services.adjectives import (
    add_adjective,
    edit_adjective,
    remove_adjective,
    undo,
)
from induction.review.services.launching import launch_classes


def _assessed(request: Request, adjective: Adjective, page: int = 1) -> dict[str, Any]:
    comparison = compare_senses(adjective, page=page)
    if comparison.awaits_classes:
        launch_classes(adjective.inventory, user=user_of(request))
    return {
        **serializers.AdjectiveSerializer(adjective).data,
        "suspended": sorted(map(sorted, adjective.entry.suspended())),
        "suggestion": msgspec.to_builtins(waiting_suggestion(adjective)),
        "evidence": msgspec.to_builtins(
            {
                "findings": comparison.assessment.findings,
                "crossings": comparison.assessment.cross_combinations,
                "word_class": comparison.word_class,
                "collocates": comparison.collocates,
                "sorting": None if comparison.awaits_classes else comparison.sorting,
            }
        ),
    }


class AdjectiveList(LinguistsView):
    @extend_schema(
        parameters=[serializers.FilterSerializer],
        responses=serializers.AdjectiveSerializer(many=True),
    )
    def get(self, request: Request, name: str) -> Response:
        """List the adjectives."""
        wanted = QueueFilter(**validated(serializers.FilterSerializer, request))
        rows = queue(Inventory.objects.named(name), wanted).select_related("reviewer")
        return self.page_of(rows, serializers.AdjectiveSerializer().to_representation)

    @extend_schema(
        request=serializers.LemmaSerializer, responses={201: serializers.AssessedAdjectiveOutput}
    )
    def post(self, request: Request, name: str) -> Response:
        """Add an adjective."""
        given = validated(serializers.LemmaSerializer, request)
        adjective = add_adjective(inventory=Inventory.objects.named(name), **given)
        return Response(_assessed(request, adjective), status.HTTP_201_CREATED)


class AdjectiveDetail(LinguistsView):
    @extend_schema(
        parameters=[serializers.PageSerializer], responses=serializers.AssessedAdjectiveOutput
    )
    def get(self, request: Request, name: str, pk: int) -> Response:
        """Get an adjective with its evidence."""
        given = validated(serializers.PageSerializer, request)
        return Response(_assessed(request, adjective_in(name, pk), **given))

    def delete(self, request: Request, name: str, pk: int) -> Response:
        """Remove an adjective that has no senses."""
        remove_adjective(adjective=adjective_in(name, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class AdjectiveEdits(LinguistsView):
    @extend_schema(responses=serializers.RevisionSerializer(many=True))
    def get(self, request: Request, name: str, pk: int) -> Response:
        """List an adjective's history."""
        steps = history(adjective_in(name, pk))
        return self.page_of(steps, serializers.RevisionSerializer().to_representation)

    @extend_schema(
        request=serializers.VersionSerializer, responses=serializers.AssessedAdjectiveOutput
    )
    def post(self, request: Request, name: str, pk: int) -> Response:
        """Edit the version of an adjective that you saw."""
        version = validated(serializers.VersionSerializer, request)["version"]
        edit = parse_edit({key: value for key, value in request.data.items() if key != "version"})
        adjective = edit_adjective(
            adjective=adjective_in(name, pk), edit=edit, user=user_of(request), seen_version=version
        )
        return Response(_assessed(request, adjective))


class AdjectiveUndo(LinguistsView):
    @extend_schema(responses=serializers.AssessedAdjectiveOutput)
    def post(self, request: Request, name: str, pk: int, version: int) -> Response:
        """Undo an edit."""
        adjective = undo(adjective=adjective_in(name, pk), version=version, user=user_of(request))
        return Response(_assessed(request, adjective))


class AdjectiveLines(LinguistsView):
    @extend_schema(parameters=[serializers.LinesSerializer], responses=serializers.LinesOutput)
    def get(self, request: Request, name: str, pk: int) -> Response:
        """List the sentences with a noun."""
        adjective, given = adjective_in(name, pk), validated(serializers.LinesSerializer, request)
        lines, total = concordance.lines_of_phrase(adjective, **{"word": adjective.lemma, **given})
        return Response(
            {"count": total, "results": serializers.LineSerializer(lines, many=True).data}
        )


_ADJECTIVES = "inventories/<name>/adjectives/"
_ADJECTIVE = f"{_ADJECTIVES}<int:pk>/"
urls = [
    path(_ADJECTIVES, AdjectiveList.as_view(), name="api-adjective-list"),
    path(_ADJECTIVE, AdjectiveDetail.as_view(), name="api-adjective-detail"),
    path(f"{_ADJECTIVE}edits/", AdjectiveEdits.as_view(), name="api-adjective-edits"),
    path(
        f"{_ADJECTIVE}edits/<int:version>/undo/", AdjectiveUndo.as_view(), name="api-adjective-undo"
    ),
    path(f"{_ADJECTIVE}lines/", AdjectiveLines.as_view(), name="api-adjective-lines"),
]
