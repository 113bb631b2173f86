from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from huwic_base.accounts.access import user_of
from huwic_base.deleting import delete_unless_used
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted
from huwic_base.web.api import validated
from huwic_base.web.views import LinguistsReadView
from induction.runs import selectors
from induction.runs.api.runs import NewRun
from induction.runs.models import Sweep, SweepPoint
from induction.runs.services.launching import launch_sweep


class PointSerializer(serializers.ModelSerializer[SweepPoint]):
    class Meta:
        model = SweepPoint
        fields = ["parameters", "outcome", "figures", "reason"]


class SweepSerializer(serializers.ModelSerializer[Sweep]):
    corpus = serializers.CharField()
    vectors = serializers.CharField(allow_null=True)
    points = PointSerializer(many=True)

    class Meta:
        model = Sweep
        fields = ["name", "corpus", "vectors", "pos", "method", "points", "created_at"]


class NewSweep(NewRun):
    parameters = serializers.DictField(child=serializers.ListField(child=serializers.JSONField()))


class SweepList(LinguistsReadView, generics.ListAPIView[Sweep]):
    """List the sweeps."""

    queryset = selectors.sweeps()
    serializer_class = SweepSerializer

    @extend_schema(request=NewSweep, responses=JOB_ACCEPTED)
    def post(self, request: Request) -> Response:
        """Try every combination of some parameters."""
        job = launch_sweep(**validated(NewSweep, request), user=user_of(request))
        return job_accepted(request, job)


class SweepDetail(LinguistsReadView):
    @extend_schema(responses=SweepSerializer)
    def get(self, request: Request, name: str) -> Response:
        """Get a sweep's results."""
        return Response(SweepSerializer(selectors.sweeps().named(name)).data)

    def delete(self, request: Request, name: str) -> Response:
        """Delete a sweep."""
        delete_unless_used(Sweep.objects.named(name))
        return Response(status=status.HTTP_204_NO_CONTENT)


urls = [
    path("sweeps/", SweepList.as_view(), name="api-sweep-list"),
    path("sweeps/<name>/", SweepDetail.as_view(), name="api-sweep-detail"),
]
