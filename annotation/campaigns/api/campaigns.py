from typing import Any

from django.db.models import QuerySet
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation import TASKS
from annotation.campaigns.models import Campaign, CampaignState, Purpose, Scale
from annotation.campaigns.models.campaigns import MAX_GUIDELINES_LENGTH
from annotation.campaigns.selectors.access import CampaignAccess, access_to, campaigns_for, item_for
from annotation.campaigns.selectors.progress import CampaignProgress, warnings_about
from annotation.campaigns.services import campaigns, people
from annotation.campaigns.services.items import set_purpose
from annotation.campaigns.services.launching import launch_change, launch_deletion
from annotation.core.campaigns.rights import Right
from huwic_base.accounts.access import user_of
from huwic_base.accounts.models import User
from huwic_base.errors import BadInput, NotFound
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.jobs.models import Job
from huwic_base.web.api import validated
from huwic_base.web.views import MembersView


class CampaignSummary(serializers.ModelSerializer[Campaign]):
    task = serializers.ChoiceField(list(TASKS), source="task_name", required=False)

    class Meta:
        model = Campaign
        fields = ["name", "task", "state", "scale"]


class People(serializers.ListField):
    child = serializers.CharField()

    def to_internal_value(self, data: Any) -> list[User]:
        try:
            return [User.objects.named(name) for name in super().to_internal_value(data)]
        except NotFound as error:
            raise BadInput(str(error), field=self.field_name) from None


class CampaignChange(serializers.ModelSerializer[Campaign]):
    annotators = People(required=False, write_only=True)
    adjudicators = People(required=False, write_only=True)

    class Meta:
        model = Campaign
        fields = ["state", "annotators", "adjudicators", *campaigns.SETTINGS]


class GuidelinesInput(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_GUIDELINES_LENGTH)


class InvitationInput(serializers.Serializer[Any]):
    adjudicates = serializers.BooleanField(default=False)


class PurposeInput(serializers.Serializer[Any]):
    purpose = serializers.ChoiceField(Purpose.choices)
    expected = serializers.CharField(required=False)
    explanation = serializers.CharField(required=False, allow_blank=True)


class CampaignOutput(serializers.Serializer[Any]):
    """Whoever manages the campaign also gets its settings."""

    name = serializers.CharField()
    task = serializers.ChoiceField(list(TASKS))
    state = serializers.ChoiceField(CampaignState.choices)
    scale = serializers.ChoiceField(Scale.choices)
    items = serializers.IntegerField()
    annotators = serializers.ListField(child=serializers.CharField(), required=False)
    adjudicators = serializers.ListField(child=serializers.CharField(), required=False)
    answers_wanted = serializers.IntegerField(required=False)
    answers_given = serializers.IntegerField(required=False)
    warnings = serializers.ListField(child=serializers.CharField(), required=False)
    resolutions = serializers.DictField(child=serializers.IntegerField(), required=False)


class GuidelinesOutput(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    text = serializers.CharField()


class CampaignList(MembersView, generics.ListAPIView[Campaign]):
    """List the campaigns that you may see."""

    serializer_class = CampaignSummary

    def get_queryset(self) -> QuerySet[Campaign]:
        return campaigns_for(user_of(self.request))


class CampaignDetail(MembersView):
    @extend_schema(responses=CampaignOutput)
    def get(self, request: Request, name: str) -> Response:
        """Get a campaign."""
        return Response(_details(access_to(user_of(request), name)))

    @extend_schema(request=CampaignChange, responses={200: CampaignOutput, **JOB_ACCEPTED})
    def patch(self, request: Request, name: str) -> Response:
        """Change a campaign's state, people or settings.

        Where that shares out the work of a large campaign anew, it is a job.
        """
        campaign = access_to(user_of(request), name, Right.MANAGE).campaign
        work = launch_change(campaign, user=user_of(request), **validated(CampaignChange, request))
        return job_accepted(request, work) if isinstance(work, Job) else self.get(request, name)

    @extend_schema(responses={204: None, **JOB_ACCEPTED})
    def delete(self, request: Request, name: str) -> Response:
        """Delete a campaign.

        For a large one it is a job.
        """
        campaign = access_to(user_of(request), name, Right.MANAGE).campaign
        if isinstance(work := launch_deletion(campaign, user=user_of(request)), Job):
            return job_accepted(request, work)
        return Response(status=status.HTTP_204_NO_CONTENT)


def _details(access: CampaignAccess) -> dict[str, Any]:
    campaign = access.campaign
    progress = CampaignProgress(campaign)
    details = {**CampaignSummary(campaign).data, "items": progress.items}
    if access.has(Right.MANAGE):
        names = campaign.members.values_list("user__username", flat=True)
        details.update(
            CampaignChange(campaign).data,
            annotators=list(names.filter(annotates=True)),
            adjudicators=list(names.filter(adjudicates=True)),
            answers_wanted=progress.wanted,
            answers_given=progress.answered,
            warnings=warnings_about(campaign, access),
        )
    if access.has(Right.SEE_RESULTS):
        details["resolutions"] = progress.resolutions
    return details


class CampaignGuidelines(MembersView):
    @extend_schema(responses=GuidelinesOutput)
    def get(self, request: Request, name: str) -> Response:
        """Read the guidelines."""
        campaign = access_to(user_of(request), name).campaign
        return Response(
            {"version": campaign.guidelines_version, "text": campaign.current_guidelines()}
        )

    @extend_schema(request=GuidelinesInput, responses=GuidelinesOutput)
    def put(self, request: Request, name: str) -> Response:
        """Publish new guidelines."""
        access = access_to(user_of(request), name, Right.MANAGE)
        text = validated(GuidelinesInput, request)["text"]
        campaigns.publish_guidelines(access.campaign, text=text, author=access.user)
        return self.get(request, name)


class CampaignInvitations(APIView):
    @extend_schema(
        request=InvitationInput,
        responses={201: inline_serializer("InvitationOutput", {"link": serializers.CharField()})},
    )
    def post(self, request: Request, name: str) -> Response:
        """Make an invitation link."""
        campaign = access_to(user_of(request), name, Right.MANAGE).campaign
        secret = people.invite(campaign, **validated(InvitationInput, request))
        link = request.build_absolute_uri(reverse("invitation", args=[secret]))
        return Response({"link": link}, status.HTTP_201_CREATED)


class ItemPurpose(MembersView):
    @extend_schema(request=PurposeInput, responses=PurposeInput)
    def put(self, request: Request, pk: int) -> Response:
        """Use an item as data, for training or as a check."""
        access, item = item_for(user_of(request), pk)
        access.require(Right.PREPARE)
        set_purpose(item, **validated(PurposeInput, request))
        return Response(PurposeInput(item).data)


urls = [
    path("campaigns/", CampaignList.as_view(), name="api-campaign-list"),
    path("campaigns/<name>/", CampaignDetail.as_view(), name="api-campaign-detail"),
    path(
        "campaigns/<name>/guidelines/", CampaignGuidelines.as_view(), name="api-campaign-guidelines"
    ),
    path(
        "campaigns/<name>/invitations/", CampaignInvitations.as_view(), name="api-campaign-invite"
    ),
    path("items/<int:pk>/purpose/", ItemPurpose.as_view(), name="api-item-purpose"),
]
