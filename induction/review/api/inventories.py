"""Inventories as wholes."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from huwic_base.accounts.access import LinguistsReadAdminsWrite, user_of
from huwic_base.files.text import MAX_BYTES
from huwic_base.web.api import validated
from huwic_base.web.operations import File, Page, operation
from induction.core.review.files import Format
from induction.review.api import serializers as shapes
from induction.review.api.views import LinguistsView
from induction.review.models import Inventory
from induction.review.selectors.inventories import download, figures, inventories, progress
from induction.review.selectors.queue import QueueFilter
from induction.review.services import bulk as bulk_review
from induction.review.services import inventories as services
from induction.review.services import merging
from induction.runs.models import Run


def _described(inventory: Inventory) -> dict[str, Any]:
    evidence = shapes.EvidenceSerializer(inventory).data
    named = {"name": inventory.name, "language": inventory.language}
    return {**named, **evidence, **figures(inventory), "progress": progress(inventory)}


class InventoryList(LinguistsView):
    @operation("List the inventories", gives=Page(shapes.InventorySerializer))
    def get(self, request: Request) -> Response:
        return self.page_of(inventories(), shapes.InventorySerializer)

    @operation(
        "Create an inventory",
        [shapes.CreateSerializer, shapes.ImportSerializer],
        gives=shapes.DESCRIBED,
        status=201,
    )
    def post(self, request: Request) -> Response:
        """From a `run`, or from an uploaded `file`."""
        if "file" in request.FILES:
            given = validated(shapes.ImportSerializer, request)
            given |= {"data": given["file"].read(MAX_BYTES + 1), "file": given["file"].name}
            inventory = services.import_inventory(**given, user=user_of(request))
        else:
            given = validated(shapes.CreateSerializer, request)
            inventory = services.create_inventory(**given, user=user_of(request))
        return Response(_described(inventory), status.HTTP_201_CREATED)


class InventoryDetail(APIView):
    permission_classes = [LinguistsReadAdminsWrite]

    @operation("Get an inventory's figures and progress", gives=shapes.DESCRIBED)
    def get(self, request: Request, name: str) -> Response:
        return Response(_described(Inventory.objects.named(name)))

    @operation("Delete an inventory")
    def delete(self, request: Request, name: str) -> Response:
        services.delete_inventory(inventory=Inventory.objects.named(name), confirmation=name)
        return Response(status=status.HTTP_204_NO_CONTENT)


class InventoryEvidence(LinguistsView):
    @operation("Choose what review draws on", shapes.EvidenceSerializer, gives=shapes.DESCRIBED)
    def put(self, request: Request, name: str) -> Response:
        inventory = Inventory.objects.named(name)
        services.change_evidence(
            inventory=inventory, **validated(shapes.EvidenceSerializer, request)
        )
        return Response(_described(inventory))


class InventoryExport(LinguistsView):
    @operation("Export an inventory", query={"as": Format}, gives=File())
    def get(self, request: Request, name: str) -> HttpResponse:
        return download(Inventory.objects.named(name), request.query_params.get("as", "json"))


class InventoryMerge(LinguistsView):
    @operation("Count what a run would add", shapes.RunSerializer, gives=shapes.ADDITIONS)
    def get(self, request: Request, name: str) -> Response:
        found = merging.additions(Inventory.objects.named(name), self._run())
        return Response(merging.addition_figures(found))

    @operation("Add a run's new senses", shapes.RunSerializer, gives=shapes.ADDITIONS)
    def post(self, request: Request, name: str) -> Response:
        inventory = Inventory.objects.named(name)
        added = merging.merge_run(inventory=inventory, run=self._run(), user=user_of(request))
        return Response(merging.addition_figures(added))

    def _run(self) -> Run:
        run: Run = validated(shapes.RunSerializer, self.request)["run"]
        return run


class InventoryBulk(LinguistsView):
    @operation("Count what a bulk action would change", shapes.BulkSerializer, gives={"count": int})
    def get(self, request: Request, name: str) -> Response:
        given = validated(shapes.BulkSerializer, request)
        action, inventory = given.pop("action"), Inventory.objects.named(name)
        rows = bulk_review.preview(inventory=inventory, action=action, wanted=QueueFilter(**given))
        return Response({"count": len(rows)})

    @operation(
        "Act on all adjectives that match, if they are as many as `expected`",
        shapes.ConfirmedBulkSerializer,
        gives={"id": int, "count": int},
        status=201,
    )
    def post(self, request: Request, name: str) -> Response:
        given = validated(shapes.ConfirmedBulkSerializer, request)
        batch = bulk_review.apply_to_all(
            inventory=Inventory.objects.named(name),
            action=given.pop("action"),
            expected=given.pop("expected"),
            wanted=QueueFilter(**given),
            user=user_of(request),
        )
        return Response({"id": batch.pk, "count": batch.size}, status.HTTP_201_CREATED)


class InventoryBulkUndo(LinguistsView):
    @operation("Undo a bulk action, except in adjectives edited since", gives={"kept": [str]})
    def post(self, request: Request, name: str, batch_id: int) -> Response:
        inventory = Inventory.objects.named(name)
        kept = bulk_review.undo_batch(inventory=inventory, batch_id=batch_id, user=user_of(request))
        return Response({"kept": kept})


_INVENTORY = "inventories/<name>/"
urls = [
    path("inventories/", InventoryList.as_view(), name="api-inventory-list"),
    path(_INVENTORY, InventoryDetail.as_view(), name="api-inventory-detail"),
    path(f"{_INVENTORY}evidence/", InventoryEvidence.as_view(), name="api-inventory-evidence"),
    path(f"{_INVENTORY}export/", InventoryExport.as_view(), name="api-inventory-export"),
    path(f"{_INVENTORY}merge/", InventoryMerge.as_view(), name="api-inventory-merge"),
    path(f"{_INVENTORY}bulk/", InventoryBulk.as_view(), name="api-inventory-bulk"),
    path(
        f"{_INVENTORY}bulk/<int:batch_id>/undo/",
        InventoryBulkUndo.as_view(),
        name="api-inventory-bulk-undo",
    ),
]
