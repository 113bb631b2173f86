from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from huwic_base.accounts.access import user_of
from huwic_base.deleting import delete_unless_used
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.uploads import received
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsReadView, LinguistsView
from induction.core.vectors.settings import RANGES
from induction.corpus.models import Corpus
from induction.vectors import services
from induction.vectors.models import Vectors
from induction.vectors.selectors import nearest_words


class VectorsSerializer(serializers.ModelSerializer[Vectors]):
    class Meta:
        model = Vectors
        fields = ["name", "words", "dimensions", "source", "training", "warnings", "created_at"]


class NewVectors(serializers.Serializer[None]):
    name = serializers.CharField()
    file = serializers.ListField(child=serializers.FileField(), default=list)
    path = serializers.CharField(default="", help_text="Within the import folder.")
    encoding = serializers.CharField(default="")


class NewTraining(NewVectors):
    corpus = serializers.CharField(default=None)
    dimensions = serializers.IntegerField(default=None)
    window = serializers.IntegerField(default=None)
    min_count = serializers.IntegerField(default=None)
    epochs = serializers.IntegerField(default=None)


class NearestQuery(serializers.Serializer[None]):
    word = serializers.CharField()
    count = serializers.IntegerField(default=20, min_value=1, max_value=1000)


class NearWordOutput(serializers.Serializer[Any]):
    word = serializers.CharField()
    cosine = serializers.FloatField()


class VectorsList(LinguistsReadView, generics.ListAPIView[Vectors]):
    """List the word vectors."""

    queryset = Vectors.objects.all()
    serializer_class = VectorsSerializer

    @extend_schema(request=NewVectors, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Import word vectors."""
        wanted = validated(NewVectors, request)
        with received(wanted["file"], wanted["path"]) as files:
            job = services.add_vectors(
                name=wanted["name"], files=files, encoding=wanted["encoding"], user=user_of(request)
            )
        return job_accepted(request, job)


class Trainings(APIView):
    @extend_schema(request=NewTraining, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Train word vectors on a corpus or on text."""
        wanted = validated(NewTraining, request)
        with received(wanted["file"], wanted["path"]) as text:
            job = services.train_vectors(
                name=wanted["name"],
                corpus=Corpus.objects.named(wanted["corpus"]) if wanted["corpus"] else None,
                text=text,
                encoding=wanted["encoding"],
                settings={name: wanted[name] for name in RANGES},
                user=user_of(request),
            )
        return job_accepted(request, job)


class VectorsDetail(LinguistsReadView):
    @extend_schema(responses=VectorsSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Get the figures of word vectors."""
        return Response(VectorsSerializer(Vectors.objects.named(name)).data)

    def delete(self, request: Request, name: str) -> Response:
        """Delete word vectors that nothing uses."""
        delete_unless_used(Vectors.objects.named(name))
        return Response(status=status.HTTP_204_NO_CONTENT)


class NearestWords(LinguistsView):
    @extend_schema(
        parameters=[NearestQuery],
        responses=inline_serializer("NearestWordsOutput", {"nearest": NearWordOutput(many=True)}),
    )
    def get(self, request: Request, name: str) -> Response:
        """List the nearest words."""
        found = nearest_words(Vectors.objects.named(name), **validated(NearestQuery, request))
        return Response({"nearest": [{"word": word, "cosine": cosine} for word, cosine in found]})


urls = [
    path("vectors/", VectorsList.as_view(), name="api-vectors-list"),
    path("vectors/<name>/", VectorsDetail.as_view(), name="api-vectors-detail"),
    path("vectors/<name>/nearest/", NearestWords.as_view(), name="api-vectors-nearest"),
    path("trainings/", Trainings.as_view(), name="api-vectors-train"),
]
