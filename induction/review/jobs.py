"""Work on a whole inventory. Each result is also the API's reply where the work was quick."""

from functools import partial
from pathlib import Path

import msgspec
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.files import File
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from huwic_base.jobs.kinds import JobKind, Json, Outcome, Output, Step
from huwic_base.jobs.queues import Queue
from huwic_base.jobs.selectors import starter_of
from induction.core.corpus.collocates import ADJECTIVE
from induction.corpus.models import Corpus
from induction.corpus.services import word_index
from induction.review.models import Inventory
from induction.review.selectors.findings import UPDATE_FINDINGS
from induction.review.selectors.inventories import summary
from induction.review.selectors.queue import QueueFilter
from induction.review.services import (
    bulk,
    exports,
    findings,
    inventories,
    merging,
    previews,
    spellings,
)
from induction.runs.models import Run
from induction.runs.services.spaces import collocate_space
from induction.vectors.models import Vectors


class CreateInventory(JobKind):
    name = "create-inventory"
    makes = Inventory
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory = inventories.create_inventory(
            name=step.arguments["name"],
            run=Run.objects.get(pk=step.arguments["run"]),
            user=starter_of(step),
            progress=step.progress,
            **step.arguments["options"],
        )
        return _outcome(inventory, summary(inventory))


class ImportInventory(JobKind):
    name = "import-inventory"
    makes = Inventory
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        path = Path(step.arguments["path"])
        with path.open("rb") as stream:
            inventory = inventories.import_inventory(
                name=step.arguments["name"],
                file=File(stream, path.name),
                corpora=[Corpus.objects.get(pk=pk) for pk in step.arguments.get("corpora", ())],
                index_of=partial(word_index, step),
                user=starter_of(step),
                progress=step.progress,
                **step.arguments["options"],
            )
        return _outcome(inventory, summary(inventory))


class ExportInventory(JobKind):
    name = "export-inventory"
    queue = Queue.SHORT

    def do_chores(self) -> None:
        exports.delete_old_exports()

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        stored = exports.store_export(_inventory(step), step.arguments["suffix"], step)
        return Outcome({"id": stored.pk}, ("inventory-export", stored.inventory))


class MergeRun(JobKind):
    name = "merge-run"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory, run = _inventory(step), Run.objects.get(pk=step.arguments["run"])
        added = merging.merge_run(
            inventory=inventory, run=run, user=starter_of(step), progress=step.progress
        )
        figures = merging.addition_figures(added)
        message = ngettext(
            "Added {senses} open sense. No decision changed.",
            "Added {senses} open senses. No decision changed.",
            figures["senses"],
        )
        step.progress.log(message.format(senses=intcomma(figures["senses"])))
        return _outcome(inventory, figures)


class PreviewMerge(JobKind):
    name = "preview-merge"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory, run = _inventory(step), Run.objects.get(pk=step.arguments["run"])
        preview = previews.preview_merge(inventory, run=run, progress=step.progress)
        return Outcome(preview.figures, ("inventory-preview", inventory, preview.pk))


class PreviewBulkAction(JobKind):
    name = "preview-bulk-action"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory, wanted = _inventory(step), QueueFilter(**step.arguments["wanted"])
        action = step.arguments["action"]
        preview = previews.preview_bulk_action(inventory, wanted=wanted, action=action)
        return Outcome(preview.figures, ("inventory-preview", inventory, preview.pk))


class BulkAction(JobKind):
    name = "bulk-action"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        batch = bulk.apply_to_all(
            inventory=_inventory(step),
            wanted=QueueFilter(**step.arguments["wanted"]),
            action=step.arguments["action"],
            expected=step.arguments["expected"],
            user=starter_of(step),
            progress=step.progress,
        )
        return _outcome(batch.inventory, {"id": batch.pk, "count": batch.size})


class UndoBatch(JobKind):
    name = "undo-batch"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory = _inventory(step)
        kept = bulk.undo_batch(
            inventory=inventory,
            batch_id=step.arguments["batch"],
            user=starter_of(step),
            progress=step.progress,
        )
        partly = _("Undone, except where the same senses were edited since: {adjectives}.")
        step.progress.log(partly.format(adjectives=", ".join(kept)) if kept else _("Undone."))
        return _outcome(inventory, {"kept": kept})


class ChangeEvidence(JobKind):
    name = "change-evidence"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory, vectors = _inventory(step), step.arguments["vectors"]
        inventories.change_evidence(
            inventory=inventory,
            corpora=[Corpus.objects.get(pk=pk) for pk in step.arguments["corpora"]],
            vectors=Vectors.objects.get(pk=vectors) if vectors else None,
            vague_nouns=step.arguments["vague_nouns"],
            index_of=partial(word_index, step),
            progress=step.progress,
        )
        step.progress.log(_("Saved, and the rules were applied anew."))
        return _outcome(inventory, summary(inventory))


class UpdateFindings(JobKind):
    """Each part is stored by itself, so that linguists can go on editing."""

    name = UPDATE_FINDINGS
    queue = Queue.SHORT
    has_low_priority = True

    def do_chores(self) -> None:
        findings.update_an_outdated_inventory()

    def plan(self, step: Step) -> list[Json]:
        findings.record_basis(step.arguments["inventory"], "")  # Half updated, it has no basis.
        return [{"words": ids} for ids in findings.parts_of(step.arguments["inventory"])]

    def work(self, step: Step, part: Json) -> Json:
        findings.update_findings(step.arguments["inventory"], part["words"])
        return {}

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        findings.record_basis(step.arguments["inventory"], step.arguments["basis"])
        inventory = Inventory.objects.filter(pk=step.arguments["inventory"]).first()
        return _outcome(inventory, {}) if inventory else Outcome({}, ("inventory-list",))


class RuleOnSpelling(JobKind):
    name = "rule-on-spelling"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory = _inventory(step)
        ruling = spellings.rule_on_spelling(
            inventory=inventory,
            spelling=step.arguments["spelling"],
            same_as=step.arguments["same_as"],
            user=starter_of(step),
            progress=step.progress,
        )
        step.progress.log(ruling.describe())
        return _spelling_outcome(step, inventory, msgspec.to_builtins(ruling))


class WithdrawSpelling(JobKind):
    name = "withdraw-spelling"
    queue = Queue.SHORT

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        inventory, spelling = _inventory(step), step.arguments["spelling"]
        spellings.withdraw_ruling(inventory=inventory, spelling=spelling, progress=step.progress)
        step.progress.log(_("Undone."))
        return _spelling_outcome(step, inventory, {"spelling": spelling})


def _spelling_outcome(step: Step, inventory: Inventory, result: Json) -> Outcome:
    if back := step.arguments["back"]:
        return Outcome(result, ("adjective-detail", inventory, back))
    return Outcome(result, ("inventory-settings", inventory))


class BuildSpace(JobKind):
    name = "build-space"

    def finish(self, step: Step, outputs: list[Output]) -> Outcome:
        corpus = Corpus.objects.get(pk=step.arguments["corpus"])
        vectors = Vectors.objects.filter(pk=step.arguments["vectors"]).first()
        space = collocate_space(step, corpus, vectors, step.arguments.get("pos", ADJECTIVE))
        return Outcome({"collocates": len(space.words)}, ("corpus-detail", corpus))


def _inventory(step: Step) -> Inventory:
    return Inventory.objects.get(pk=step.arguments["inventory"])


def _outcome(inventory: Inventory, result: Json) -> Outcome:
    return Outcome(result, ("inventory-detail", inventory))
