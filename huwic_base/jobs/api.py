from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from huwic_base.accounts.access import IsLinguist, user_of
from huwic_base.jobs import selectors, services, upkeep
from huwic_base.jobs.models import Job
from huwic_base.web.operations import operation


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


STARTS_JOB: dict[str, Any] = {"gives": JobSerializer, "status": status.HTTP_202_ACCEPTED}
"""For the `operation` of a view that ends in `job_accepted`."""
_PROGRESS = {"stage": str, "percent": int | None, "log": [str], "lacks_worker": bool}


def job_accepted(request: Request, job: Job) -> Response:
    """The reply to a request that started a job."""
    return Response(
        JobSerializer(job, context={"request": request}).data,
        status.HTTP_202_ACCEPTED,
        headers={"Location": reverse("api-job-detail", [job.pk], request=request)},
    )


@operation("List the jobs that you may see")
class JobViewSet(viewsets.ReadOnlyModelViewSet[Job]):
    permission_classes = [IsLinguist]
    serializer_class = JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        upkeep.recover_silent_parts()  # with no worker left, nobody else would
        return selectors.jobs_for(user_of(self.request))

    @operation("Follow a job", gives=(JobSerializer, _PROGRESS))
    def retrieve(self, request: Request, *args: object, **kwargs: object) -> Response:
        job = self.get_object()
        details = {"log": job.log_lines(), "lacks_worker": selectors.lacks_worker(job)}
        return Response({**self.get_serializer(job).data, **job.progress()._asdict(), **details})

    @action(["POST"], detail=True)
    @operation("Cancel a job", gives=JobSerializer)
    def cancel(self, request: Request, pk: str) -> Response:
        job = self.get_object()
        services.cancel(job)
        return Response(self.get_serializer(job).data)
