"""Adding, editing or removing one word, and undoing edits."""

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import NotFound, Refused
from induction.core.corpus.wording import worded
from induction.core.review.edits.base import Edit
from induction.core.review.entries import Entry
from induction.core.review.history import Change
from induction.core.review.values import typed_word
from induction.review.models import Adjective, Inventory
from induction.review.selectors.history import is_undone
from induction.review.services.entries import (
    Draft,
    edit_context,
    lock_inventory,
    new_adjective,
    revise,
    store,
)
from induction.review.services.undoing import existing_runs, revert_revision


@transaction.atomic
def edit_adjective(
    *, adjective: Adjective, edit: Edit, user: User | None, seen_version: int | None = None
) -> Adjective:
    """Applies the edit, and gives the adjective after it.

    The edit is refused if what it alters, or a sense that it relies on, has changed since
    `seen_version`.
    """
    row = _locked(adjective)
    entry = edit.apply(row.entry, edit_context(row.inventory, user))
    if entry == row.entry:
        return row
    if seen_version is not None and seen_version < row.version:
        _refuse_if_stale(row, edit, Change.between(row.entry, entry), seen_version)
    row.reviewer = user
    store(row.inventory, [revise(row, entry, user, edit=msgspec.to_builtins(edit))])
    return row


@transaction.atomic
def undo(*, adjective: Adjective, version: int, user: User | None) -> Adjective:
    """Undoes one step, whoever made it, and keeps the later ones. Undoing an undo redoes."""
    row = _locked(adjective)
    step = row.revisions.filter(version=version).first()
    if step is None:
        raise NotFound(_("“{adjective}” has no step {step}.").format(adjective=row, step=version))
    if not is_undone(row, version):
        store(row.inventory, [revert_revision(row, step, user, existing_runs())])
    return row


@transaction.atomic
def remove_adjective(*, adjective: Adjective) -> None:
    """Deletes an adjective that has no senses, such as a typo. Senses are never deleted."""
    row = _locked(adjective)
    if row.entry.senses:
        message = _("“{adjective}” has senses, so it stays. Reject them or set it aside.")
        raise Refused(message.format(adjective=row))
    row.delete()


def _locked(adjective: Adjective) -> Adjective:
    row = Adjective.objects.select_for_update().filter(pk=adjective.pk).first()
    if row is None:
        raise NotFound(worded("This inventory has no such adjective.", adjective.inventory.pos))
    row.inventory = adjective.inventory
    return row


def _refuse_if_stale(row: Adjective, edit: Edit, change: Change, seen_version: int) -> None:
    relied_on = edit.relies_on(row.entry)
    for step in row.revisions.filter(version__gt=seen_version).select_related("author"):
        if step.change.conflicts_with(change, relied_on):
            message = _(
                "Your edit was not saved, because {who} changed this meanwhile ({what}). "
                "Look at it as it is now, and repeat the edit if it still applies."
            )
            raise Refused(message.format(who=step.who or _("a command"), what=step))


@transaction.atomic
def add_adjective(*, inventory: Inventory, lemma: str) -> Adjective:
    """A new adjective with no senses, or the one that is there already in any spelling."""
    key = typed_word(lemma, worded("Type the adjective's base form.", inventory.pos), field="lemma")
    lock_inventory(inventory)
    present = inventory.lemmas_like(key)
    row = inventory.adjectives.filter(lemma__in=[key] if key in present else present).first()
    if row is None:
        row = new_adjective(inventory, Entry(key))
        store(inventory, [Draft(row)], rank=True)
    return row
