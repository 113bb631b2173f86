from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from annotation.campaigns.models import Campaign
from annotation.campaigns.selectors.access import access_to
from annotation.core.campaigns.rights import Right
from annotation.core.releases.description import Description
from annotation.core.releases.options import parse_split
from annotation.releases.models import DatasetDescription, Release
from annotation.releases.selectors import releases as selectors
from annotation.releases.selectors.descriptions import description_of
from annotation.releases.selectors.downloads import download_of
from annotation.releases.services import releases as services
from annotation.releases.services.descriptions import describe_dataset
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.schema import FILE
from huwic_base.web.views import MembersView
from induction.vectors.models import Vectors


def _switch() -> serializers.BooleanField:
    """Left out of a form, it keeps its default instead of becoming false."""
    return serializers.BooleanField(required=False, allow_null=True)


class ReleaseInput(serializers.Serializer[Any]):
    """The choices of every task. One that the campaign's task lacks is refused."""

    formats = serializers.ListField(child=serializers.CharField(), allow_empty=False)
    with_campaigns = serializers.SlugRelatedField(
        "name",
        queryset=Campaign.objects.all(),
        many=True,
        required=False,
        help_text="Further campaigns whose items it is to have.",
    )
    split = serializers.CharField(required=False)
    per_adjective = serializers.IntegerField(required=False)
    max_shortcut = serializers.FloatField(required=False, help_text="In percent; 100 for none.")
    balance = _switch()
    presupposed = _switch()
    withhold_test = _switch()
    hard_only = _switch()
    resplit = _switch()
    with_notes = _switch()
    vectors = serializers.SlugRelatedField("name", queryset=Vectors.objects.all(), required=False)
    seed = serializers.IntegerField(required=False)

    def validate_split(self, text: str) -> tuple[int, int, int]:
        return parse_split(text)


class FormatInput(serializers.Serializer[Any]):
    format = serializers.CharField()


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    items = serializers.IntegerField(source="datasheet.items")
    campaigns = serializers.ListField(source="campaign_names", child=serializers.CharField())
    formats = serializers.SerializerMethodField()

    class Meta:
        model = Release
        fields = ["version", "created_at", "items", "campaigns", "formats"]

    def get_formats(self, release: Release) -> dict[str, Any]:
        def link(route: str, *rest: str) -> str:
            arguments = [release.campaign.name, release.version, *rest]
            return reverse(route, arguments, request=self.context["request"])

        return {
            package.format: {
                "zip": link("api-release-zip", package.format),
                "files": {
                    name: {"url": link("api-release-file", package.format, name), "sha256": digest}
                    for name, digest in package.checksums.items()
                },
            }
            for package in release.packages.all()
        }


class ReleaseOutput(ReleaseSerializer):
    datasheet = serializers.DictField(help_text="Its origin and figures.")
    remarks = serializers.ListField(
        child=serializers.CharField(), help_text="What was left out, and its warnings, in words."
    )
    formats_with_notes = serializers.SerializerMethodField()

    class Meta(ReleaseSerializer.Meta):
        fields = [*ReleaseSerializer.Meta.fields, "datasheet", "remarks", "formats_with_notes"]

    def get_formats_with_notes(self, release: Release) -> list[str]:
        """The formats whose files hold annotators' notes."""
        return selectors.formats_holding_notes(release)


class DescriptionSerializer(serializers.ModelSerializer[Any]):
    missing = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="The expected fields left empty."
    )

    class Meta:
        model = DatasetDescription
        fields = [*Description.__struct_fields__, "missing"]


class DescriptionDetail(MembersView):
    @extend_schema(responses=DescriptionSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Get the description that a campaign's next release will have."""
        campaign = access_to(user_of(request), name, Right.RELEASE).campaign
        return Response(DescriptionSerializer(description_of(campaign)).data)

    @extend_schema(request=DescriptionSerializer, responses=DescriptionSerializer)
    def patch(self, request: Request, name: str) -> Response:
        """Change the description, for the releases that are made from now on."""
        campaign = access_to(user_of(request), name, Right.RELEASE).campaign
        describe_dataset(campaign, **validated(DescriptionSerializer, request))
        return self.get(request, name)


class ReleaseList(MembersView, generics.ListAPIView[Release]):
    """List a campaign's releases."""

    serializer_class = ReleaseSerializer

    def get_queryset(self) -> QuerySet[Release]:
        access = access_to(user_of(self.request), self.kwargs["name"], Right.RELEASE)
        return access.campaign.releases.prefetch_related("packages")

    @extend_schema(request=ReleaseInput, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Make a release."""
        access = access_to(user_of(request), name, Right.RELEASE)
        choices = validated(ReleaseInput, request)
        selectors.check_may_release(access, choices)
        job = services.launch_release(access.campaign, user=access.user, **choices)
        return job_accepted(request, job)


class ReleaseView(MembersView):
    def release(self, name: str, version: int) -> Release:
        return selectors.release_for(user_of(self.request), name, version)[1]


class ReleaseDetail(ReleaseView):
    @extend_schema(responses=ReleaseOutput)
    def get(self, request: Request, name: str, version: int) -> Response:
        """Get a release."""
        release = self.release(name, version)
        return Response(ReleaseOutput(release, context={"request": request}).data)


class ReleaseFormats(ReleaseView):
    @extend_schema(request=FormatInput, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str, version: int) -> Response:
        """Write a release in another format."""
        release = self.release(name, version)
        wanted = validated(FormatInput, request)["format"]
        job = services.launch_package(release, wanted, user=user_of(request))
        return job_accepted(request, job)


class PackageDownload(ReleaseView):
    @extend_schema(responses={(200, "*/*"): FILE})
    def get(
        self, request: Request, name: str, version: int, format_name: str, file: str = ""
    ) -> FileResponse:
        """Download a format's zip, or one of its files."""
        package = selectors.package_for(user_of(request), name, version, format_name)
        return download_of(package, file)


_RELEASE = "campaigns/<name>/releases/<int:version>"

urls = [
    path(
        "campaigns/<name>/description/", DescriptionDetail.as_view(), name="api-release-description"
    ),
    path("campaigns/<name>/releases/", ReleaseList.as_view(), name="api-campaign-releases"),
    path(f"{_RELEASE}/", ReleaseDetail.as_view(), name="api-release-detail"),
    path(f"{_RELEASE}/formats/", ReleaseFormats.as_view(), name="api-release-formats"),
    path(
        f"{_RELEASE}/formats/<format_name>.zip", PackageDownload.as_view(), name="api-release-zip"
    ),
    path(
        f"{_RELEASE}/formats/<format_name>/<file>",
        PackageDownload.as_view(),
        name="api-release-file",
    ),
]
