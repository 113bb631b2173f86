import json
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from huwic_base.errors import BadInput
from induction.core.review.edits.decisions import Accept, Reject
from induction.core.review.edits.notes import AddComment
from induction.core.review.formats.registry import FORMATS
from induction.review.models import Inventory
from induction.review.selectors.adjectives import compare_senses
from induction.review.selectors.exporting import download, export
from induction.review.selectors.history import history
from induction.review.services import merging
from induction.review.services.adjectives import undo
from induction.review.services.inventories import create_inventory, import_inventory
from induction.runs.models import Run
from induction.runs.services.launching import launch_run
from tests.fixtures.inventories import edit


def test_a_refused_import_leaves_nothing(inventory_of):
    with pytest.raises(BadInput, match="line 3"):
        inventory_of("a : b\nx\nno colon\n")
    assert not Inventory.objects.exists()


@pytest.mark.parametrize("suffix", ["json", "xlsx"])
def test_a_runs_ranking_survives_export_and_import(demo_inventory, suffix):
    exported = download(demo_inventory, suffix).content
    again = import_inventory(name="again", file=ContentFile(exported, f"again.{suffix}"))
    before, after = (
        [(row.lemma, row.appraisal) for row in each.adjectives.all()]
        for each in (demo_inventory, again)
    )
    assert all(appraisal.pairs for _lemma, appraisal in before)
    assert after == before


def test_the_history_moves_with_json_and_can_still_be_undone(
    demo_run, typed_inventory, noisy, linguist
):
    row = edit(noisy, Accept(1), Reject(2, "no"), user=linguist)
    undo(adjective=row, version=1, user=None)
    merging.merge_run(inventory=typed_inventory, run=demo_run)
    exported = export(typed_inventory, "json")
    moved = import_inventory(name="moved", file=ContentFile(exported, "moved.json"))
    assert export(moved, "json") == exported

    row = moved.adjectives.get(lemma="zajos")
    steps = [(str(step), step.who, step.author) for step in history(row)]
    assert steps == [
        ("Undid step 1", "", None),
        ("Rejected sense 2: no", linguist.username, None),
        ("Accepted sense 1", linguist.username, None),
    ]
    assert undo(adjective=row, version=2, user=None).entry == noisy.entry


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"edit": None}, "must be an edit"), ({"at": "0001-01-01T00:00:00+09:00"}, "out of range")],
)
def test_an_impossible_step_is_refused(typed_inventory, noisy, fields, cause):
    edit(noisy, AddComment("Hm."))
    document = json.loads(export(typed_inventory, "json"))
    document["histories"]["zajos"][0] |= fields
    with pytest.raises(BadInput, match=rf"moved\.json.*{cause}.*histories\.zajos\[0\]"):
        import_inventory(
            name="moved", file=ContentFile(json.dumps(document).encode(), "moved.json")
        )


def test_a_history_that_is_no_list_is_named(typed_inventory):
    document = json.loads(export(typed_inventory, "json")) | {"histories": {"zajos": 3}}
    with pytest.raises(BadInput, match=r"Expected `array`.*`\$\.histories\.zajos`"):
        import_inventory(name="x", file=ContentFile(json.dumps(document).encode(), "x.json"))


def test_what_could_not_be_imported_is_not_exported(typed_inventory, monkeypatch):
    monkeypatch.setitem(FORMATS, "json", replace(FORMATS["json"], max_bytes=100))
    with pytest.raises(BadInput, match="could not be imported again"):
        export(typed_inventory, "json")


def test_classes_are_cut_as_in_the_run_that_proposed_the_senses(demo_corpus, finish_job):
    def class_count(inventory):
        row = inventory.adjectives.get(lemma=lemma)
        return max(part.number for part in compare_senses(row).sorting.parts)

    given = {"method": "classes", "parameters": {}, "user": None}
    finish_job(launch_run(name="fine", corpus=demo_corpus, **given))
    run = Run.objects.get()
    run.parameters["min_likeness"] = 0.999  # The demo's classes hold at any lower one.
    fine = create_inventory(name="fine", run=run, top=1)
    lemma = fine.adjectives.get().lemma
    again = import_inventory(name="again", file=ContentFile(export(fine, "xlsx"), "x.xlsx"))
    run.version = 1  # Its likeness is on another scale, so the default stands in.
    by_default = create_inventory(name="default", run=run, top=1)
    assert class_count(fine) == class_count(again) > class_count(by_default)
