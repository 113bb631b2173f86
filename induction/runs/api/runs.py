from dataclasses import asdict
from io import BytesIO
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from huwic_base.accounts.access import user_of
from huwic_base.deleting import delete_unless_used
from huwic_base.errors import BadInput, NotFound, Refused
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.schema import FILE
from huwic_base.web.views import LinguistsReadView, LinguistsView
from huwic_base.words import word_key
from induction.core.corpus.collocates import ADJECTIVE
from induction.core.runs.clique_files import write_cliques
from induction.core.runs.comparison import Difference
from induction.core.runs.methods.registry import METHODS
from induction.corpus.models import Corpus
from induction.runs import selectors
from induction.runs.models import Ambiguity, Candidate, Run
from induction.runs.services.launching import launch_run
from induction.vectors.models import Vectors

GRAPHML = "application/graphml+xml"


class RunSerializer(serializers.ModelSerializer[Run]):
    corpus = serializers.CharField()
    vectors = serializers.CharField(allow_null=True)

    class Meta:
        model = Run
        fields = [
            "name",
            "corpus",
            "vectors",
            "pos",
            "method",
            "parameters",
            "figures",
            "created_at",
        ]


class CandidateSerializer(serializers.ModelSerializer[Candidate]):
    class Meta:
        model = Candidate
        fields = [
            "position",
            "adjective",
            "members",
            "nouns",
            "noun_classes",
            "standing",
            "rank",
            "confidence",
            "pair_confidences",
        ]


class NewRun(serializers.Serializer[None]):
    name = serializers.CharField()
    corpus = serializers.CharField()
    vectors = serializers.CharField(default=None, allow_null=True)
    pos = serializers.CharField(default=ADJECTIVE, help_text="ADJ, NOUN or VERB, or a, n or v.")
    method = serializers.CharField(default=None, allow_null=True)
    parameters = serializers.DictField(default=dict)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A parameter in the wrong place would otherwise give a run with the default.
        if strays := [key for key in self.initial_data if key not in self.fields]:
            message = _("“{key}” is not known here. A run's parameters go in “parameters”.")
            raise BadInput(message.format(key=strays[0]))
        vectors = Vectors.objects.named(attrs["vectors"]) if attrs["vectors"] else None
        return {**attrs, "corpus": Corpus.objects.named(attrs["corpus"]), "vectors": vectors}


class CandidateQuery(serializers.Serializer[None]):
    search = serializers.CharField(default="")
    at_least = serializers.ChoiceField(Ambiguity.choices, default=None)


class NeighbourhoodQuery(serializers.Serializer[None]):
    adjective = serializers.CharField()


class ComparisonQuery(serializers.Serializer[None]):
    search = serializers.CharField(default="")
    difference = serializers.ChoiceField(list(map(str, Difference)), default=None)


class EdgeOutput(serializers.Serializer[Any]):
    a = serializers.CharField()
    b = serializers.CharField()
    weight = serializers.FloatField()
    linked = serializers.BooleanField()


class NeighbourhoodOutput(serializers.Serializer[Any]):
    words = serializers.ListField(child=serializers.CharField())
    edges = EdgeOutput(many=True)
    cutoff = serializers.FloatField()


class ComparedSenseOutput(serializers.Serializer[Any]):
    adjective = serializers.CharField()
    members = serializers.ListField(child=serializers.CharField())
    nouns = serializers.ListField(child=serializers.CharField())


class ComparisonOutput(serializers.Serializer[Any]):
    adjective = serializers.CharField()
    difference = serializers.ChoiceField(list(map(str, Difference)))
    first = ComparedSenseOutput(many=True)
    second = ComparedSenseOutput(many=True)


class RunList(LinguistsReadView, generics.ListAPIView[Run]):
    """List the runs."""

    queryset = selectors.runs()
    serializer_class = RunSerializer

    @extend_schema(request=NewRun, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Induce senses."""
        job = launch_run(**validated(NewRun, request), user=user_of(request))
        return job_accepted(request, job)


class RunDetail(LinguistsReadView):
    @extend_schema(responses=RunSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Get a run's parameters and figures."""
        return Response(RunSerializer(selectors.runs().named(name)).data)

    def delete(self, request: Request, name: str) -> Response:
        """Delete a run that nothing uses."""
        delete_unless_used(Run.objects.named(name))
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(parameters=[CandidateQuery])
class CandidateList(LinguistsView, generics.ListAPIView[Candidate]):
    """List a run's candidate senses."""

    serializer_class = CandidateSerializer

    def get_queryset(self) -> QuerySet[Candidate]:
        run = Run.objects.named(self.kwargs["name"])
        return selectors.candidates(run, **validated(CandidateQuery, self.request))


class Cliques(LinguistsView):
    @extend_schema(responses={(200, "text/plain"): FILE})
    def get(self, request: Request, name: str) -> HttpResponse:
        """Export the candidates in the authors' format."""
        run = Run.objects.named(name)
        return HttpResponse(write_cliques(selectors.senses(run)), "text/plain; charset=utf-8")


class GraphFile(LinguistsView):
    @extend_schema(responses={(200, GRAPHML): FILE})
    def get(self, request: Request, name: str) -> HttpResponse:
        """Export the graph as GraphML."""
        run = Run.objects.named(name)
        if not run.graph_is_downloadable:
            raise Refused(_("This graph is too large to download. Use “huwic runs export-graph”."))
        file = BytesIO()
        run.load_graph().write_graphml(file)
        return HttpResponse(file.getvalue(), GRAPHML)


class NeighbourhoodDetail(LinguistsView):
    @extend_schema(parameters=[NeighbourhoodQuery], responses=NeighbourhoodOutput)
    def get(self, request: Request, name: str) -> Response:
        """Get the graph around an adjective."""
        adjective = word_key(validated(NeighbourhoodQuery, request)["adjective"])
        found = Run.objects.named(name).load_graph().neighbourhood(adjective)
        if found is None:
            raise NotFound(_("“{word}” is not in this run's graph.").format(word=adjective))
        return Response(NeighbourhoodOutput(found).data)


class ComparedAdjectiveList(LinguistsView, generics.GenericAPIView[Any]):
    @extend_schema(parameters=[ComparisonQuery], responses=ComparisonOutput(many=True))
    def get(self, request: Request, name: str, other: str) -> Response:
        """Compare two runs by adjective."""
        query = validated(ComparisonQuery, request)
        first, second = Run.objects.named(name), Run.objects.named(other)
        differences = selectors.differences(first, second, search=query["search"])
        wanted = query["difference"]
        shown: Any = [word for word, own in differences.items() if wanted in (None, own)]
        compared = selectors.compared_adjectives(first, second, among=self.paginate_queryset(shown))
        return self.get_paginated_response(list(map(asdict, compared)))


class SuggestedParameters(LinguistsView):
    @extend_schema(responses=dict[str, dict[str, Any]])
    def get(self, request: Request, name: str) -> Response:
        """Suggest parameters for a corpus."""
        tokens = Corpus.objects.named(name).tokens
        return Response({method.name: method.suggested(tokens) for method in METHODS.values()})


urls = [
    path("runs/", RunList.as_view(), name="api-run-list"),
    path("runs/<name>/", RunDetail.as_view(), name="api-run-detail"),
    path("runs/<name>/candidates/", CandidateList.as_view(), name="api-run-candidates"),
    path("runs/<name>/cliques/", Cliques.as_view(), name="api-run-cliques"),
    path("runs/<name>/graph/", GraphFile.as_view(), name="api-run-graph"),
    path("runs/<name>/neighbourhood/", NeighbourhoodDetail.as_view(), name="api-run-neighbourhood"),
    path(
        "runs/<name>/comparison/<other>/",
        ComparedAdjectiveList.as_view(),
        name="api-run-comparison",
    ),
    path("corpora/<name>/parameters/", SuggestedParameters.as_view(), name="api-run-parameters"),
]
