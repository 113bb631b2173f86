from typing import Any

from django.urls import path, re_path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.agreement.selectors import agreement_of, human_ceiling_of, results_for
from annotation.campaigns.selectors.access import CampaignAccess, access_to
from annotation.core.agreement.levels import Level
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.views import MembersView


class LevelSerializer(serializers.Serializer[None]):
    level = serializers.ChoiceField(list(Level), default=None)


class ResultsView(MembersView):
    def asked(self, request: Request, name: str) -> tuple[CampaignAccess, Level | None]:
        access = access_to(user_of(request), name, Right.SEE_RESULTS)
        return access, validated(LevelSerializer, request)["level"]


class AgreementOutput(serializers.Serializer[Any]):
    """A figure is null where it is undefined. docs/method/agreement.md has the other keys."""

    items = serializers.IntegerField()
    observed = serializers.FloatField(allow_null=True)
    cohen_kappa = serializers.FloatField(allow_null=True)
    fleiss_kappa = serializers.FloatField(allow_null=True)
    alpha = serializers.FloatField(allow_null=True)
    observed_interval = serializers.ListField(child=serializers.FloatField(), allow_null=True)
    cohen_kappa_interval = serializers.ListField(child=serializers.FloatField(), allow_null=True)
    fleiss_kappa_interval = serializers.ListField(child=serializers.FloatField(), allow_null=True)
    alpha_interval = serializers.ListField(child=serializers.FloatField(), allow_null=True)


class CampaignAgreement(ResultsView):
    @extend_schema(parameters=[LevelSerializer], responses=AgreementOutput)
    def get(self, request: Request, name: str) -> Response:
        """Measure the agreement between annotators."""
        access, level = self.asked(request, name)
        return Response(agreement_of(access.campaign, level))


class AgreementBy(ResultsView):
    @extend_schema(
        parameters=[LevelSerializer],
        responses=serializers.ListSerializer(
            child=serializers.DictField(
                help_text="An annotator, part of speech, word, distinction or period."
            )
        ),
    )
    def get(self, request: Request, name: str, part: str) -> Response:
        """Break the agreement down."""
        access, level = self.asked(request, name)
        if part == "distinction":
            access.require(Right.PREPARE)
        results = results_for(access, level)
        rows = results.annotators if part == "annotator" else getattr(results, f"by_{part}")
        return self.page_of(rows, lambda row: row.as_json())


class AgreementWithLabels(ResultsView):
    @extend_schema(
        parameters=[LevelSerializer],
        responses=OpenApiResponse(
            dict, "`final` and, for those who may see them, `presupposed`, `confirmation` and more."
        ),
    )
    def get(self, request: Request, name: str) -> Response:
        """Compare the answers with final and presupposed labels."""
        access, level = self.asked(request, name)
        results = results_for(access, level)
        body: dict[str, Any] = {"final": results.against_final.as_json()}
        if access.sees_presupposed:
            without_insiders = results.confirmation_without_insiders
            body |= {
                "presupposed": results.against_presupposed.as_json(),
                **{
                    f"presupposed_by_{side}": comparison.as_json()
                    for side, comparison in results.against_presupposed_apart.items()
                },
                "confirmation": results.confirmation.as_json(),
                "confirmation_without_insiders": without_insiders and without_insiders.as_json(),
                "bands": [band.as_json() for band in results.bands],
                "ceiling": human_ceiling_of(access.campaign, results),
            }
        return Response(body)


urls = [
    path("campaigns/<name>/agreement/", CampaignAgreement.as_view(), name="api-campaign-agreement"),
    re_path(
        r"^campaigns/(?P<name>[^/]+)/agreement/by/(?P<part>annotator|pos|lemma|distinction|time)/$",
        AgreementBy.as_view(),
        name="api-campaign-agreement-by",
    ),
    path(
        "campaigns/<name>/agreement/labels/",
        AgreementWithLabels.as_view(),
        name="api-campaign-agreement-labels",
    ),
]
