"""One edit for every adjective that a filter shows."""

from collections.abc import Callable, Iterable, Iterator

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from huwic_base.accounts.models import User
from huwic_base.errors import NotFound, Refused
from huwic_base.progress import SILENT, Progress
from induction.core.corpus.word_classes import WordClass
from induction.core.corpus.wording import worded
from induction.core.review import reasons
from induction.core.review.edits import decisions
from induction.core.review.edits.base import Edit, EditContext
from induction.core.review.entries import Entry, EntryState
from induction.core.review.proposals import is_unwanted_pronoun
from induction.review.models import MERGE, Adjective, Batch, Inventory, Revision
from induction.review.selectors.history import undone_by_adjective
from induction.review.selectors.queue import QueueFilter, queue
from induction.review.selectors.suggestions import open_to_suggestion, waiting_suggestion
from induction.review.services.entries import edit_context, locked, revise, store
from induction.review.services.undoing import existing_runs, revert_revision


def preview(*, inventory: Inventory, wanted: QueueFilter, action: str) -> list[Adjective]:
    """The adjectives that the action would change."""
    rows = queue(inventory, wanted).defer("appraised")
    return [row for row, _edit, _entry in _edited(rows, action, edit_context(inventory, None))]


@transaction.atomic
def apply_to_all(
    *,
    inventory: Inventory,
    wanted: QueueFilter,
    action: str,
    expected: int,
    user: User | None,
    progress: Progress = SILENT,
) -> Batch:
    """Applies the action as one batch, if it changes as many adjectives as were `expected`."""
    batch = inventory.batches.create(author=user, action=action, size=0)
    rows = locked(queue(inventory, wanted))
    drafts = (
        revise(row, entry, user, edit=msgspec.to_builtins(edit), batch=batch)
        for row, edit, entry in _edited(rows, action, edit_context(inventory, user))
    )
    progress.stage(_("Applying the rules"), expected)
    batch.size = store(inventory, drafts, progress)
    if not batch.size:
        raise Refused(_("There is nothing for this action to change."))
    if batch.size != expected:
        message = worded(
            "This would now change {count} adjectives, not {expected}. Nothing was done.",
            inventory.pos,
        )
        raise Refused(message.format(count=batch.size, expected=expected))
    batch.save(update_fields=["size"])
    return batch


@transaction.atomic
def undo_batch(
    *, inventory: Inventory, batch_id: int, user: User | None, progress: Progress = SILENT
) -> list[str]:
    """Undoes a batch, except where the same senses were edited since. Gives those adjectives.

    The batch can be undone again for those. An adjective that a merge added is deleted once nothing
    is left in it.
    """
    batch = inventory.batches.select_for_update().filter(pk=batch_id).first()
    if batch is None:
        raise NotFound(_("This inventory has no such bulk action."))
    if batch.is_undone:
        return []
    steps = {step.adjective_id: step for step in batch.revisions.all()}
    revisions = Revision.objects.filter(adjective__in=steps)
    merged_first = revisions.filter(version=1, batch__action=MERGE)
    added = set(
        merged_first.exclude(displaced__has_key="was_listed").values_list("adjective", flat=True)
    )
    undone = undone_by_adjective(revisions)
    kept, drafts, unwanted, runs = [], [], [], existing_runs()
    progress.stage(_("Undoing the edits"), len(steps))
    for row in progress.counting(locked(inventory.adjectives.filter(pk__in=steps))):
        step, draft = steps[row.pk], None
        if step.version not in undone.get(row.pk, ()):
            try:
                draft = revert_revision(row, step, user, runs)
            except Refused:
                kept.append(row.lemma)
        if row.pk in added and row.entry == Entry(row.lemma):
            unwanted.append(row.pk)
        elif draft:
            drafts.append(draft)
    inventory.adjectives.filter(pk__in=unwanted).delete()
    progress.stage(_("Applying the rules"), len(drafts))
    store(inventory, drafts, progress)
    batch.is_undone, batch.size = not kept, len(kept) or batch.size
    batch.save(update_fields=["is_undone", "size"])
    return kept


def _edited(
    rows: Iterable[Adjective], action: str, context: EditContext
) -> Iterator[tuple[Adjective, Edit, Entry]]:
    """Each row that the action changes, with its edit and the entry after that edit."""
    for row in rows:
        edit = None if row.entry.is_set_aside else _EDITS[action](row)
        if edit and (entry := edit.apply(row.entry, context)) != row.entry:
            yield row, edit, entry


def _setting_aside(row: Adjective) -> Edit | None:
    if not row.word_class or row.entry.ruling or row.state != EntryState.OPEN:
        return None
    return decisions.SetAsideOrKeep(WordClass(row.word_class), set_aside=True)


def _accepting_suggestion(row: Adjective) -> Edit | None:
    is_untouched = row.state == EntryState.OPEN and not open_to_suggestion(row).kept
    waiting = waiting_suggestion(row) if is_untouched else None
    return replace(waiting.edit, unchecked=True) if waiting else None


def _accepting_passing(row: Adjective) -> Edit | None:
    if is_unwanted_pronoun(row.entry, row.inventory.language, row.inventory.pos):
        return None
    return decisions.AcceptPassing()


_EDITS: dict[str, Callable[[Adjective], Edit | None]] = {
    "accept_passing": _accepting_passing,
    "reject_failing": lambda row: decisions.RejectFailing(),
    "set_aside": _setting_aside,
    "reject_open": lambda row: decisions.RejectOpen(reasons.IN_BULK),
    "accept_suggestions": _accepting_suggestion,
}
"""The edit that each of `BULK_ACTIONS` means for a row, if any. It never overrides a linguist."""
