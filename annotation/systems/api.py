from typing import Any

from django.http import FileResponse, HttpResponseBase
from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.core.formats.records import TEST
from annotation.releases.api import ReleaseView
from annotation.systems import services
from annotation.systems.models import System
from annotation.systems.selectors.downloads import predictions_download, results_download
from annotation.systems.selectors.results import ReleaseResults
from annotation.systems.selectors.systems import score_of_system, system_of, systems_of
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.schema import FILE


class ScoreInput(serializers.Serializer[Any]):
    file = serializers.FileField()
    split = serializers.CharField(default=TEST)
    column = serializers.CharField(required=False, help_text="That of the predictions.")
    system = serializers.CharField(required=False, help_text="Keep them under this name.")
    replace = serializers.BooleanField(default=False, help_text="A kept system of that name.")


class ResultsQuery(serializers.Serializer[Any]):
    split = serializers.CharField(required=False, help_text="By default the last, which is test.")


class PairedTestQuery(ResultsQuery):
    first = serializers.CharField(help_text="The `key` or the `name` of a row of the results.")
    second = serializers.CharField()


class SystemSerializer(serializers.ModelSerializer[System]):
    kept_by = serializers.CharField(allow_null=True, help_text="Null for a command.")

    class Meta:
        model = System
        fields = ["id", "name", "split", "file", "column", "kept_by", "kept_at"]


class SystemOutput(SystemSerializer):
    score = serializers.SerializerMethodField()

    class Meta(SystemSerializer.Meta):
        fields = [*SystemSerializer.Meta.fields, "score"]

    def get_score(self, system: System) -> dict[str, Any]:
        """The accuracy and its breakdowns."""
        return score_of_system(system)


class ReleaseScore(ReleaseView):
    @extend_schema(
        request=ScoreInput, responses=OpenApiResponse(dict, "The accuracy and its breakdowns.")
    )
    def post(self, request: Request, name: str, version: int) -> Response:
        """Score a system's predictions, and keep them if the system is named."""
        release, user = self.release(name, version), user_of(request)
        return Response(services.score_upload(release, user=user, **validated(ScoreInput, request)))


class SystemList(ReleaseView):
    @extend_schema(responses=SystemSerializer(many=True))
    def get(self, request: Request, name: str, version: int) -> Response:
        """List a release's kept systems."""
        systems = systems_of(self.release(name, version))
        return self.page_of(systems, lambda system: SystemSerializer(system).data)


class SystemDetail(ReleaseView):
    @extend_schema(responses=SystemOutput)
    def get(self, request: Request, name: str, version: int, pk: int) -> Response:
        """Get a kept system, with its score."""
        return Response(SystemOutput(system_of(self.release(name, version), pk)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, name: str, version: int, pk: int) -> Response:
        """Delete a kept system."""
        services.delete_system(system_of(self.release(name, version), pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SystemPredictions(ReleaseView):
    @extend_schema(responses={(200, "*/*"): FILE})
    def get(self, request: Request, name: str, version: int, pk: int) -> FileResponse:
        """Download a kept system's predictions."""
        return predictions_download(system_of(self.release(name, version), pk))


class ReleaseResultsView(ReleaseView):
    def results(self, name: str, version: int) -> ReleaseResults:
        release, query = self.release(name, version), validated(ResultsQuery, self.request)
        return ReleaseResults(release, query.get("split"), user_of(self.request))


class ResultsTable(ReleaseResultsView):
    @extend_schema(parameters=[ResultsQuery], responses=OpenApiResponse(dict, "The table's rows."))
    def get(self, request: Request, name: str, version: int) -> Response:
        """Get the results of systems, baselines and the human ceiling."""
        return Response(self.results(name, version).table())


class ResultsDownload(ReleaseResultsView):
    @extend_schema(parameters=[ResultsQuery], responses={(200, "*/*"): FILE})
    def get(self, request: Request, name: str, version: int, suffix: str) -> HttpResponseBase:
        """Download the results as a table (`md`, `tex`) or a plot (`svg`)."""
        return results_download(request, self.results(name, version), suffix)


class PairedTest(ReleaseResultsView):
    @extend_schema(
        parameters=[PairedTestQuery], responses=OpenApiResponse(dict, "The difference and its p.")
    )
    def get(self, request: Request, name: str, version: int) -> Response:
        """Test the difference between two rows of the results."""
        results, query = self.results(name, version), validated(PairedTestQuery, request)
        return Response(results.compare(query["first"], query["second"]))


_RELEASE = "campaigns/<name>/releases/<int:version>"
_SYSTEM = f"{_RELEASE}/systems/<int:pk>"
urls = [
    path(f"{_RELEASE}/score/", ReleaseScore.as_view(), name="api-release-score"),
    path(f"{_RELEASE}/results/", ResultsTable.as_view(), name="api-release-results"),
    path(
        f"{_RELEASE}/results.<suffix>", ResultsDownload.as_view(), name="api-release-results-file"
    ),
    path(f"{_RELEASE}/results/comparison/", PairedTest.as_view(), name="api-release-comparison"),
    path(f"{_RELEASE}/systems/", SystemList.as_view(), name="api-release-systems"),
    path(f"{_SYSTEM}/", SystemDetail.as_view(), name="api-release-system"),
    path(
        f"{_SYSTEM}/predictions/",
        SystemPredictions.as_view(),
        name="api-release-system-predictions",
    ),
]
