"""The words of a lexical sample, and their senses."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.core.campaigns.rights import Right
from annotation.core.senses.sense_table import DESCRIPTIONS
from annotation.senses.models import SampleSense, SampleWord, SenseProposal
from annotation.senses.selectors.results import merge_preview, usages_by_fit
from annotation.senses.selectors.samples import proposal_for, sample_access, sense_for, word_for
from annotation.senses.services import proposals
from annotation.senses.services import sense_lists as services
from annotation.senses.services.imports import senses_in_file
from annotation.senses.services.retagging import answer_second_look
from annotation.senses.services.sense_tables import import_senses
from huwic_base.accounts.access import user_of
from huwic_base.web.api import validated
from huwic_base.web.views import MembersView


class SenseOutput(serializers.ModelSerializer[SampleSense]):
    class Meta:
        model = SampleSense
        fields = ["id", "label", "senseid", "name", *DESCRIPTIONS, "retired", "merged_into"]


class WordOutput(serializers.ModelSerializer[SampleWord]):
    senses = SenseOutput(many=True)

    class Meta:
        model = SampleWord
        fields = ["id", "name", "lemma", "pos", "frequency", "offers_second_look", "senses"]


class NewSense(serializers.ModelSerializer[SampleSense]):
    class Meta:
        model = SampleSense
        fields = ["name", *DESCRIPTIONS]


class SenseChange(NewSense):
    name = serializers.CharField(required=False)


class ProposalOutput(serializers.ModelSerializer[SenseProposal]):
    name = serializers.CharField(source="as_sense.name")
    examples = serializers.CharField(source="as_sense.examples")
    collocates = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = SenseProposal
        fields = ["id", "name", "definition", "examples", "collocates", "model", "sense"]


class SenseTableInput(serializers.Serializer[Any]):
    file = serializers.FileField()
    rename = serializers.BooleanField(
        default=False, help_text="Without it, a table that would rename senses is refused."
    )


class SecondLookInput(serializers.Serializer[Any]):
    wanted = serializers.BooleanField()


class MergeInput(serializers.Serializer[Any]):
    target = serializers.IntegerField()


class SplitInput(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField())


class SenseTableOutput(serializers.Serializer[Any]):
    added = serializers.IntegerField()
    updated = serializers.IntegerField()
    not_offered = serializers.IntegerField(help_text="Updated, but still retired or merged.")
    other_words = serializers.IntegerField()
    words_left_out = serializers.ListField(
        child=serializers.CharField(), help_text="Those other words."
    )


class TaggedUsageOutput(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="item.pk")
    text = serializers.CharField(source="usage.text")
    start = serializers.IntegerField(source="usage.start")
    end = serializers.IntegerField(source="usage.end")
    resolution = serializers.CharField(source="item.resolution")
    margin = serializers.FloatField(allow_null=True)
    suggested = serializers.CharField(source="likelier_sense.label", allow_null=True)


class SampleWordList(MembersView, generics.ListAPIView[SampleWord]):
    """List a sample's words and their senses."""

    serializer_class = WordOutput

    def get_queryset(self) -> QuerySet[SampleWord]:
        access = sample_access(user_of(self.request), self.kwargs["name"])
        return access.campaign.words.prefetch_related("senses")


class SenseTable(MembersView):
    @extend_schema(request=SenseTableInput, responses=SenseTableOutput)
    def post(self, request: Request, name: str) -> Response:
        """Import a table of senses."""
        campaign = sample_access(user_of(request), name, Right.DEFINE).campaign
        given = validated(SenseTableInput, request)
        lists = senses_in_file(given["file"], campaign.language)
        return Response(import_senses(campaign, lists, rename=given["rename"]))


class WordSenses(MembersView):
    @extend_schema(request=NewSense, responses={201: SenseOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Add a sense."""
        _access, word = word_for(user_of(request), pk, Right.DEFINE)
        sense = services.add_sense(word, **validated(NewSense, request))
        return Response(SenseOutput(sense).data, status.HTTP_201_CREATED)


class WordProposals(MembersView, generics.ListAPIView[SenseProposal]):
    """List the senses that are proposed for a word."""

    serializer_class = ProposalOutput

    def get_queryset(self) -> QuerySet[SenseProposal]:
        _access, word = word_for(user_of(self.request), self.kwargs["pk"], Right.DEFINE)
        return word.proposals.all()


class ProposalDetail(MembersView):
    @extend_schema(request=SenseChange, responses={201: SenseOutput})
    def post(self, request: Request, pk: int) -> Response:
        """Make a sense of a proposal, with any changes."""
        _access, proposal = proposal_for(user_of(request), pk)
        sense = proposals.take(proposal, **validated(SenseChange, request))
        return Response(SenseOutput(sense).data, status.HTTP_201_CREATED)

    def delete(self, request: Request, pk: int) -> Response:
        """Discard a proposal."""
        proposals.discard(proposal_for(user_of(request), pk)[1])
        return Response(status=status.HTTP_204_NO_CONTENT)


class SecondLook(MembersView):
    @extend_schema(request=SecondLookInput, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Send the usages tagged "other" to the adjudicators, or decline to."""
        _access, word = word_for(user_of(request), pk, Right.DEFINE)
        answer_second_look(word, **validated(SecondLookInput, request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SenseView(MembersView):
    def sense(self, pk: int, right: Right = Right.DEFINE) -> SampleSense:
        return sense_for(user_of(self.request), pk, right)[1]


class SenseDetail(SenseView):
    @extend_schema(request=SenseChange, responses=SenseOutput)
    def patch(self, request: Request, pk: int) -> Response:
        """Change a sense."""
        services.edit_sense(sense := self.sense(pk), **validated(SenseChange, request))
        return Response(SenseOutput(sense).data)

    def delete(self, request: Request, pk: int) -> Response:
        """Retire a sense."""
        services.retire(self.sense(pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SenseRestore(SenseView):
    @extend_schema(responses=SenseOutput)
    def post(self, request: Request, pk: int) -> Response:
        """Restore a retired or merged sense."""
        services.restore(sense := self.sense(pk))
        return Response(SenseOutput(sense).data)


class SenseMerge(SenseView):
    @extend_schema(
        parameters=[MergeInput],
        responses=OpenApiResponse(dict, "What the merge would do to the agreement."),
    )
    def get(self, request: Request, pk: int) -> Response:
        """Preview a merge."""
        source = self.sense(pk, Right.SEE_RESULTS)
        target = self.sense(validated(MergeInput, request)["target"], Right.SEE_RESULTS)
        services.check_mergeable(source, target)
        return Response(merge_preview(source, target))

    @extend_schema(request=MergeInput, responses=SenseOutput)
    def put(self, request: Request, pk: int) -> Response:
        """Merge a sense into another."""
        source = self.sense(pk)
        services.merge(source, self.sense(validated(MergeInput, request)["target"]))
        return Response(SenseOutput(source).data)


class SenseSplit(SenseView):
    pagination_class = None  # the new senses come as a plain list

    @extend_schema(request=SplitInput, responses={201: SenseOutput(many=True)})
    def post(self, request: Request, pk: int) -> Response:
        """Split a sense."""
        parts = services.split(self.sense(pk), **validated(SplitInput, request))
        return Response(SenseOutput(parts, many=True).data, status.HTTP_201_CREATED)


class SenseUsages(MembersView):
    @extend_schema(responses=TaggedUsageOutput(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """List the usages that have a sense."""
        access, sense = sense_for(user_of(request), pk, Right.SEE_RESULTS)
        return self.page_of(usages_by_fit(access, sense), TaggedUsageOutput().to_representation)


_SENSE = "words/senses/<int:pk>"

urls = [
    path("campaigns/<name>/words/", SampleWordList.as_view(), name="api-sample-words"),
    path("campaigns/<name>/senses/", SenseTable.as_view(), name="api-sample-senses"),
    path("words/<int:pk>/senses/", WordSenses.as_view(), name="api-word-senses"),
    path("words/<int:pk>/proposals/", WordProposals.as_view(), name="api-word-proposals"),
    path("words/proposals/<int:pk>/", ProposalDetail.as_view(), name="api-word-proposal"),
    path("words/<int:pk>/second-look/", SecondLook.as_view(), name="api-word-second-look"),
    path(f"{_SENSE}/", SenseDetail.as_view(), name="api-word-sense"),
    path(f"{_SENSE}/restore/", SenseRestore.as_view(), name="api-word-sense-restore"),
    path(f"{_SENSE}/merge/", SenseMerge.as_view(), name="api-word-sense-merge"),
    path(f"{_SENSE}/split/", SenseSplit.as_view(), name="api-word-sense-split"),
    path(f"{_SENSE}/usages/", SenseUsages.as_view(), name="api-word-sense-usages"),
]
