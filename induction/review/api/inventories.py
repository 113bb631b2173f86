"""Inventories as wholes."""

from django.http import FileResponse, HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from huwic_base import uploads
from huwic_base.accounts.access import user_of
from huwic_base.jobs.api import JOB_ACCEPTED, job_accepted, result_or_job
from huwic_base.web.api import validated
from huwic_base.web.schema import FILE
from huwic_base.web.views import LinguistsReadView, LinguistsView
from induction.review.api import serializers
from induction.review.models import Inventory
from induction.review.selectors.exporting import download, download_stored, is_quick_to_export
from induction.review.selectors.inventories import inventories, summary
from induction.review.selectors.queue import QueueFilter
from induction.review.services import inventories as services
from induction.review.services import launching
from induction.review.services.exports import download_through_job
from induction.runs.models import Run


class InventoryList(LinguistsView):
    @extend_schema(responses=serializers.InventorySerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the inventories."""
        return self.page_of(inventories(), serializers.InventorySerializer().to_representation)

    @extend_schema(
        request={
            "application/json": serializers.CreateSerializer,
            "multipart/form-data": serializers.ImportSerializer,
        },
        responses={201: serializers.InventoryOutput, **JOB_ACCEPTED},
    )
    def post(self, request: Request) -> Response:
        """Create an inventory.

        From a `run`, or from an uploaded `file`.
        """
        if "file" in request.FILES:
            given = validated(serializers.ImportSerializer, request)
            with uploads.received([given.pop("file")], "") as files:
                work = launching.launch_import(**given, files=files, user=user_of(request))
        else:
            given = validated(serializers.CreateSerializer, request)
            work = launching.launch_creation(**given, user=user_of(request))
        return result_or_job(request, work, status.HTTP_201_CREATED)


class InventoryDetail(LinguistsReadView):
    @extend_schema(responses=serializers.InventoryOutput)
    def get(self, request: Request, name: str) -> Response:
        """Get an inventory's figures and progress."""
        return Response(summary(Inventory.objects.named(name)))

    def delete(self, request: Request, name: str) -> Response:
        """Delete an inventory."""
        services.delete_inventory(inventory=Inventory.objects.named(name), confirmation=name)
        return Response(status=status.HTTP_204_NO_CONTENT)


class InventoryEvidence(LinguistsView):
    @extend_schema(
        request=serializers.EvidenceSerializer,
        responses={200: serializers.InventoryOutput, **JOB_ACCEPTED},
    )
    def put(self, request: Request, name: str) -> Response:
        """Choose what review draws on."""
        inventory = Inventory.objects.named(name)
        given = validated(serializers.EvidenceSerializer, request)
        work = launching.launch_evidence_change(inventory, **given, user=user_of(request))
        return result_or_job(request, work)


class InventoryExport(LinguistsView):
    @extend_schema(parameters=[serializers.FormatSerializer], responses={(200, "*/*"): FILE})
    def get(self, request: Request, name: str) -> HttpResponse | FileResponse:
        """Export an inventory. The reply is its file, however long that takes to write."""
        inventory = Inventory.objects.named(name)
        suffix = validated(serializers.FormatSerializer, request)["as"]
        if is_quick_to_export(inventory, suffix):
            return download(inventory, suffix)
        return download_through_job(inventory, suffix=suffix, user=user_of(request))

    @extend_schema(request=serializers.FormatSerializer, responses=JOB_ACCEPTED)
    def post(self, request: Request, name: str) -> Response:
        """Export an inventory as a job. The job's result has the file's `id`."""
        inventory = Inventory.objects.named(name)
        suffix = validated(serializers.FormatSerializer, request)["as"]
        job = launching.launch_export(inventory, suffix=suffix, user=user_of(request))
        return job_accepted(request, job)


class InventoryExportFile(LinguistsView):
    @extend_schema(operation_id="inventories_export_file", responses={(200, "*/*"): FILE})
    def get(self, request: Request, name: str, pk: int) -> FileResponse:
        """Download the file that a job has exported."""
        return download_stored(Inventory.objects.named(name), pk)


class InventoryMerge(LinguistsView):
    @extend_schema(
        parameters=[serializers.RunChoiceSerializer],
        responses={200: serializers.AdditionsOutput, **JOB_ACCEPTED},
    )
    def get(self, request: Request, name: str) -> Response:
        """Count what a run would add."""
        inventory = Inventory.objects.named(name)
        work = launching.launch_merge_preview(inventory, run=self._run(), user=user_of(request))
        return result_or_job(request, work)

    @extend_schema(
        request=serializers.RunChoiceSerializer,
        responses={200: serializers.AdditionsOutput, **JOB_ACCEPTED},
    )
    def post(self, request: Request, name: str) -> Response:
        """Add a run's new senses."""
        inventory = Inventory.objects.named(name)
        work = launching.launch_merge(inventory, run=self._run(), user=user_of(request))
        return result_or_job(request, work)

    def _run(self) -> Run:
        run: Run = validated(serializers.RunChoiceSerializer, self.request)["run"]
        return run


class InventoryBulk(LinguistsView):
    @extend_schema(
        parameters=[serializers.BulkSerializer],
        responses={200: serializers.CountOutput, **JOB_ACCEPTED},
    )
    def get(self, request: Request, name: str) -> Response:
        """Count what a bulk action would change."""
        given = validated(serializers.BulkSerializer, request)
        action, inventory = given.pop("action"), Inventory.objects.named(name)
        work = launching.launch_bulk_preview(
            inventory, action=action, wanted=QueueFilter(**given), user=user_of(request)
        )
        return result_or_job(request, work)

    @extend_schema(
        request=serializers.ConfirmedBulkSerializer,
        responses={201: serializers.BatchOutput, **JOB_ACCEPTED},
    )
    def post(self, request: Request, name: str) -> Response:
        """Act on all adjectives that match, if they are as many as `expected`."""
        given = validated(serializers.ConfirmedBulkSerializer, request)
        work = launching.launch_bulk_action(
            Inventory.objects.named(name),
            action=given.pop("action"),
            expected=given.pop("expected"),
            wanted=QueueFilter(**given),
            user=user_of(request),
        )
        return result_or_job(request, work, status.HTTP_201_CREATED)


class InventoryBulkUndo(LinguistsView):
    @extend_schema(responses={200: serializers.UndoneBatchOutput, **JOB_ACCEPTED})
    def post(self, request: Request, name: str, batch_id: int) -> Response:
        """Undo a bulk action, except in adjectives edited since."""
        inventory = Inventory.objects.named(name)
        work = launching.launch_undoing(inventory, batch_id=batch_id, user=user_of(request))
        return result_or_job(request, work)


_INVENTORY = "inventories/<name>/"
urls = [
    path("inventories/", InventoryList.as_view(), name="api-inventory-list"),
    path(_INVENTORY, InventoryDetail.as_view(), name="api-inventory-detail"),
    path(f"{_INVENTORY}evidence/", InventoryEvidence.as_view(), name="api-inventory-evidence"),
    path(f"{_INVENTORY}export/", InventoryExport.as_view(), name="api-inventory-export"),
    path(
        f"{_INVENTORY}export/<int:pk>/",
        InventoryExportFile.as_view(),
        name="api-inventory-export-file",
    ),
    path(f"{_INVENTORY}merge/", InventoryMerge.as_view(), name="api-inventory-merge"),
    path(f"{_INVENTORY}bulk/", InventoryBulk.as_view(), name="api-inventory-bulk"),
    path(
        f"{_INVENTORY}bulk/<int:batch_id>/undo/",
        InventoryBulkUndo.as_view(),
        name="api-inventory-bulk-undo",
    ),
]
