from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from huwic_base.accounts.access import IsLinguist, user_of
from huwic_base.jobs import selectors, services, upkeep
from huwic_base.jobs.models import Job
from huwic_base.jobs.quick import Done


class JobSerializer(serializers.ModelSerializer[Job]):
    url = serializers.HyperlinkedIdentityField("api-job-detail")

    class Meta:
        model = Job
        fields = [
            "id",
            "url",
            "kind",
            "title",
            "state",
            "result",
            "error",
            "created_at",
            "ended_at",
        ]


JOB_ACCEPTED = {status.HTTP_202_ACCEPTED: JobSerializer}
"""The `responses` in the schema of a view that ends in `job_accepted`."""


def job_accepted(request: Request, job: Job) -> Response:
    """The reply to a request that started a job."""
    return Response(
        JobSerializer(job, context={"request": request}).data,
        status.HTTP_202_ACCEPTED,
        headers={"Location": reverse("api-job-detail", [job.pk], request=request)},
    )


def result_or_job(request: Request, work: Job | Done, code: int = status.HTTP_200_OK) -> Response:
    """The result of quick work, with this status, or else the job that will give that result."""
    if isinstance(work, Job):
        return job_accepted(request, work)
    return Response(work.outcome.result, code)


class JobProgressOutput(JobSerializer):
    stage = serializers.CharField()
    percent = serializers.IntegerField(allow_null=True)
    log = serializers.ListField(child=serializers.CharField())
    lacks_worker = serializers.BooleanField()

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "stage", "percent", "log", "lacks_worker"]


class JobViewSet(viewsets.ReadOnlyModelViewSet[Job]):
    """List the jobs that you may see."""

    permission_classes = [IsLinguist]
    serializer_class = JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        upkeep.recover_silent_parts()  # in case every worker is dead
        return selectors.jobs_for(user_of(self.request))

    @extend_schema(responses=JobProgressOutput)
    def retrieve(self, request: Request, *args: object, **kwargs: object) -> Response:
        """Follow a job."""
        job = self.get_object()
        details = {"log": job.log_lines(), "lacks_worker": selectors.lacks_worker(job)}
        return Response({**self.get_serializer(job).data, **job.progress()._asdict(), **details})

    @extend_schema(responses=JobSerializer)
    @action(["POST"], detail=True)
    def cancel(self, request: Request, pk: str) -> Response:
        """Cancel a job."""
        job = self.get_object()
        services.cancel(job)
        return Response(self.get_serializer(job).data)
